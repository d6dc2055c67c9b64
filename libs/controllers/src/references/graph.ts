import type { Cache, Controller, ResourceType } from '@brickyard/runtime';
import { type DatabricksObject, isBoundOrPending, isCurrent, isDeleting, readyCondition } from '../lifecycle/object';
import { nameOf, type Reference, referencesIn } from './fields';

interface Kind {
  readonly type: ResourceType;
  readonly cache: Cache<DatabricksObject>;
  readonly controller: Controller;
  readonly referrersOf: (indexKey: string) => DatabricksObject[];
}

const indexKey = (from: DatabricksObject, to: Reference): string => `${from.metadata.namespace ?? ''}/${nameOf(to)}`;
const referenceTo = ({ kind, metadata }: DatabricksObject): Reference => ({ kind, name: metadata.name });

/** A finished Run holds nothing. */
function referencesOf(object: DatabricksObject): Reference[] {
  return object.status?.conditions?.some(({ type }) => type === 'Complete') ? [] : referencesIn(object.spec);
}

/** All that an object which waits for this one could be waiting for. */
function progressOf(object: DatabricksObject | undefined): string {
  if (!object) return '';
  const { metadata, status } = object;
  const { uid, generation, deletionTimestamp } = metadata;
  return [
    uid,
    generation,
    deletionTimestamp,
    status?.id,
    status?.observedGeneration,
    readyCondition(object)?.reason,
  ].join();
}

/** Who refers to whom, across kinds. It wakes each side when the other changes, so that nobody polls. */
export class ReferenceGraph {
  readonly #kinds = new Map<string, Kind>();

  register(type: ResourceType, cache: Cache<DatabricksObject>, controller: Controller): void {
    const referrersOf = cache.addIndex((object) => referencesOf(object).map((to) => indexKey(object, to)));
    this.#kinds.set(type.kind, { type, cache, controller, referrersOf });
    cache.onChange((previous, current) => {
      if (progressOf(previous) === progressOf(current)) return;
      this.#wakeReferrers(previous, current);
      if (previous) this.#wakeDeletedTargets(previous);
    });
  }

  typeOf({ kind }: Reference): ResourceType | undefined {
    return this.#kinds.get(kind)?.type;
  }

  target(from: DatabricksObject, { kind, name }: Reference): DatabricksObject | undefined {
    return this.#kinds.get(kind)?.cache.get({ namespace: from.metadata.namespace, name });
  }

  /** The objects that must go before this one. Those being deleted in a cycle with it do not count. */
  usersOf(object: DatabricksObject): string[] {
    return this.#referrers(object)
      .filter((referrer) => isBoundOrPending(referrer.status))
      .filter((referrer) => !(isDeleting(referrer) && this.#path(object, referrer, () => true)))
      .map((referrer) => nameOf(referenceTo(referrer)))
      .sort();
  }

  /** A chain of objects that each wait for the next one's id, from this one back to it. */
  cycleThrough(object: DatabricksObject): string[] | undefined {
    const path = this.#path(object, object, ({ status }) => status?.id === undefined);
    return path?.map((step) => nameOf(referenceTo(step)));
  }

  #path(
    from: DatabricksObject,
    to: DatabricksObject,
    mayPass: (object: DatabricksObject) => boolean,
  ): DatabricksObject[] | undefined {
    const seen = new Set<string>();
    const paths = [{ end: from, steps: [from] }];
    for (const { end, steps } of paths) {
      for (const next of this.#targets(end)) {
        if (seen.has(next.metadata.uid) || !mayPass(next)) continue;
        if (next.metadata.uid === to.metadata.uid) return [...steps, next];
        seen.add(next.metadata.uid);
        paths.push({ end: next, steps: [...steps, next] });
      }
    }
    return undefined;
  }

  #targets(object: DatabricksObject): DatabricksObject[] {
    return referencesOf(object).flatMap((reference) => this.target(object, reference) ?? []);
  }

  #referrers(object: DatabricksObject): DatabricksObject[] {
    const key = indexKey(object, referenceTo(object));
    return [...this.#kinds.values()].flatMap(({ referrersOf }) => referrersOf(key));
  }

  #wakeReferrers(previous: DatabricksObject | undefined, current: DatabricksObject | undefined): void {
    const object = current ?? previous;
    if (!object) return;
    const idChanged = previous !== undefined && previous.status?.id !== current?.status?.id;
    for (const referrer of this.#referrers(object)) {
      if (idChanged || !isCurrent(referrer)) this.#wake(referrer);
    }
  }

  #wakeDeletedTargets(referrer: DatabricksObject): void {
    for (const target of this.#targets(referrer)) {
      if (isDeleting(target)) this.#wake(target);
    }
  }

  #wake({ kind, metadata }: DatabricksObject): void {
    this.#kinds.get(kind)?.controller.enqueue(metadata);
  }
}
