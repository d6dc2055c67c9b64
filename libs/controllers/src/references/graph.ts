import type { Cache, Controller, KubeObject, ResourceType } from '@brickyard/runtime';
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

/** What a kind copies from Secrets or ConfigMaps. An edit to those moves no generation of its own. */
export interface Content<O extends DatabricksObject = DatabricksObject> {
  readonly sourceType: ResourceType;
  readonly sources: Cache<KubeObject>;
  sourceNames(object: O): string[];
  /** Whether Databricks holds what the cached sources say. */
  isApplied(object: O): boolean;
}

/** Something that an object needs, directly or through others. */
export interface Need {
  readonly reference: Reference;
  readonly target: DatabricksObject | undefined;
  /** The object itself names it, and asks for more than its id. */
  readonly isPrerequisite: boolean;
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

const isAwaited = ({ needs }: Edge, to: DatabricksObject): boolean =>
  needs === 'id' ? to.status?.id === undefined : !isCurrent(to);

function idempotencyKeysOf({ spec, metadata }: DatabricksObject): string[] {
  return 'idempotencyKey' in spec ? [JSON.stringify([metadata.namespace, spec.idempotencyKey])] : [];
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
  readonly #contents = new Map<string, Content>();
  /** By the index key of what they wait for, and then by their own. */
  readonly #waiters = new Map<string, Map<string, DatabricksObject>>();
  #runsWithKey: (namespaceAndKey: string) => DatabricksObject[] = () => [];

  register(type: ResourceType, cache: Cache<DatabricksObject>, controller: Controller): void {
    const referrersOf = cache.addIndex((object) => edgesOf(object).map((to) => indexKey(object, to)));
    this.#kinds.set(type.kind, { type, cache, controller, referrersOf });
    if (type.kind === 'Run') this.#runsWithKey = cache.addIndex(idempotencyKeysOf);
    cache.onChange((previous, current) => {
      this.#wakeWaiters(current ?? previous);
      if (progressOf(previous) !== progressOf(current)) this.#wakeReferrers(previous, current);
      else if (isBoundOrPending(previous?.status) === isBoundOrPending(current?.status)) return;
      if (previous) this.#wakeDeletedTargets(previous);
    });
  }

  registerContent<O extends DatabricksObject>({ kind }: ResourceType, content: Content<O>): void {
    this.#contents.set(kind, content);
  }

  contentOf({ kind }: DatabricksObject): Content | undefined {
    return this.#contents.get(kind);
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

  /** All that it reaches through references and dependsOn, at any depth, nearest first. */
  needsOf(object: DatabricksObject): Need[] {
    const prerequisites = new Set(edgesOf(object).flatMap((edge) => (edge.needs === 'readiness' ? nameOf(edge) : [])));
    const needs = new Map<string, Need>();
    const reached = [object];
    for (const from of reached) {
      for (const reference of edgesOf(from)) {
        const name = nameOf(reference);
        if (needs.has(name)) continue;
        const target = this.target(from, reference);
        needs.set(name, { reference, target, isPrerequisite: prerequisites.has(name) });
        if (target) reached.push(target);
      }
    }
    return [...needs.values()];
  }

  /** Whether the first cannot become Ready before the second has. */
  waitsFor(waiter: DatabricksObject, awaited: DatabricksObject): boolean {
    return this.#path(waiter, awaited, isAwaited) !== undefined;
  }

  /** Wakes the object once, at the next change to something that it need not refer to itself. */
  wakeOnChange(object: DatabricksObject, awaited: Reference): void {
    const key = indexKey(object, awaited);
    const waiters = this.#waiters.get(key) ?? new Map<string, DatabricksObject>();
    this.#waiters.set(key, waiters.set(indexKey(object, referenceTo(object)), object));
  }

  /** The other Runs that have this one's idempotencyKey. */
  runsWithKeyOf(run: DatabricksObject): DatabricksObject[] {
    return idempotencyKeysOf(run)
      .flatMap(this.#runsWithKey)
      .filter(({ metadata }) => metadata.uid !== run.metadata.uid);
  }

  /** A chain of objects that each wait for the next, from this one back to it. */
  cycleThrough(object: DatabricksObject): string[] | undefined {
    return this.#path(object, object, isAwaited)?.map((step) => nameOf(referenceTo(step)));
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

  #wakeWaiters(object: DatabricksObject | undefined): void {
    if (!object) return;
    const key = indexKey(object, referenceTo(object));
    for (const waiter of this.#waiters.get(key)?.values() ?? []) this.#wake(waiter);
    this.#waiters.delete(key);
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
