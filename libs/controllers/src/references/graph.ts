import type { Cache, Controller, ResourceType } from '@brickyard/runtime';
import {
  type DatabricksObject,
  isBoundOrPending,
  isCurrent,
  isDeleting,
  isFinished,
  readyCondition,
  stalledReasonOf,
} from '../lifecycle/object';
import { nameOf, type Reference, referencesIn } from './fields';

interface Kind {
  readonly type: ResourceType;
  readonly cache: Cache<DatabricksObject>;
  readonly controller: Controller;
  readonly referrersOf: (indexKey: string) => DatabricksObject[];
}

/** A reference needs only its target's id, but dependsOn needs it Ready, and so does a Run its Job. */
interface Edge extends Reference {
  readonly needs: 'id' | 'readiness';
}

const indexKey = (from: DatabricksObject, { kind, name }: Reference): string =>
  `${from.metadata.namespace ?? ''}/${kind}/${name}`;
const referenceTo = ({ kind, metadata }: DatabricksObject): Reference => ({ kind, name: metadata.name });

function edgesOf(object: DatabricksObject): Edge[] {
  const { kind: from, spec, status } = object;
  // A finished Run holds nothing.
  if (isFinished(object)) return [];
  const needsOf = (kind: string): Edge['needs'] =>
    from === 'Run' && kind === 'Job' && status?.id === undefined ? 'readiness' : 'id';
  return [
    ...referencesIn(spec).flatMap(({ kind, name, isLookup }): Edge[] =>
      isLookup ? [] : [{ kind, name, needs: needsOf(kind) }],
    ),
    ...(spec.dependsOn ?? []).map(({ kind, name }): Edge => ({ kind, name, needs: 'readiness' })),
  ];
}

/** All that an object which waits for this one could be waiting for, or could be telling its user. */
function progressOf(object: DatabricksObject | undefined): string {
  if (!object) return '';
  const { uid, generation, deletionTimestamp } = object.metadata;
  const isHeld = readyCondition(object)?.reason === 'Held';
  const hold = [isHeld, isFinished(object)];
  return [
    uid,
    generation,
    deletionTimestamp,
    object.status?.id,
    isCurrent(object),
    stalledReasonOf(object),
    ...hold,
  ].join();
}

/** Who refers to whom, across kinds. It wakes each side when the other changes, so that nobody polls. */
export class ReferenceGraph {
  readonly #kinds = new Map<string, Kind>();

  register(type: ResourceType, cache: Cache<DatabricksObject>, controller: Controller): void {
    const referrersOf = cache.addIndex((object) => edgesOf(object).map((to) => indexKey(object, to)));
    this.#kinds.set(type.kind, { type, cache, controller, referrersOf });
    cache.onChange((previous, current) => {
      if (progressOf(previous) !== progressOf(current)) this.#wakeReferrers(previous, current);
      else if (isBoundOrPending(previous?.status) === isBoundOrPending(current?.status)) return;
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
    const users = this.#referrers(object)
      .filter((referrer) => isBoundOrPending(referrer.status))
      .filter((referrer) => !(isDeleting(referrer) && this.#path(object, referrer, () => true)));
    return [...new Set(users.map((user) => nameOf(referenceTo(user))))].sort();
  }

  /** A chain of objects that each wait for the next, from this one back to it. */
  cycleThrough(object: DatabricksObject): string[] | undefined {
    const path = this.#path(object, object, ({ needs }, to) =>
      needs === 'id' ? to.status?.id === undefined : !isCurrent(to),
    );
    return path?.map((step) => nameOf(referenceTo(step)));
  }

  #path(
    from: DatabricksObject,
    to: DatabricksObject,
    mayFollow: (edge: Edge, target: DatabricksObject) => boolean,
  ): DatabricksObject[] | undefined {
    const seen = new Set<string>();
    const paths = [{ end: from, steps: [from] }];
    for (const { end, steps } of paths) {
      for (const edge of edgesOf(end)) {
        const next = this.target(end, edge);
        if (!next || seen.has(next.metadata.uid) || !mayFollow(edge, next)) continue;
        if (next.metadata.uid === to.metadata.uid) return [...steps, next];
        seen.add(next.metadata.uid);
        paths.push({ end: next, steps: [...steps, next] });
      }
    }
    return undefined;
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
    for (const edge of edgesOf(referrer)) {
      const target = this.target(referrer, edge);
      if (target && isDeleting(target)) this.#wake(target);
    }
  }

  #wake({ kind, metadata }: DatabricksObject): void {
    this.#kinds.get(kind)?.controller.enqueue(metadata);
  }
}
