import type { Breach } from './invariants/breach';
import type { Remote, Slot } from './world/ledger';
import type { World } from './world/world';

type Rule = (breach: Breach & { slot: Slot; remote: Remote }, world: World) => boolean;

const isOursUnmarked = (remote: Remote, world: World) =>
  remote.ours && remote.live && remote.slot.kind.marksOf(world.view(remote)) === undefined;

/**
 * Where the design itself cannot keep a promise. These rules alone excuse a breach, each is counted in the totals,
 * and docs/guarantees.md must state every one.
 */
const WINDOWS: Record<string, Rule> = {
  /** Only the status knew of the request, and the search that takes its place cannot see the marks yet. */
  'status lost before a listing showed the marks': ({ invariant, slot, remote: { marked }, write }, world) =>
    invariant === 'no duplicate' &&
    (slot.lostStatusSince(write!.sent) ||
      slot.statusLosses.some(
        (loss) => marked && loss.order > marked.sent.order && loss.ms <= marked.acted.ms + slot.kind.listLagMs(world),
      )),

  /** Someone removed the marks, or a new scope did not have its marker yet. Nothing else says whose it is. */
  'no marks on it, and no status that names it': ({ invariant, slot, remote }, world) =>
    ['no duplicate', 'convergence', 'nothing left'].includes(invariant) &&
    isOursUnmarked(remote, world) &&
    (slot.lostStatusSince(remote.named ?? remote.born) || (!remote.named && remote.touched !== undefined)),

  /** Its id is only a name, so it could as well be someone's new scope. The object stalls. */
  'a scope lost its marker, and holds no key as we wrote it': ({ invariant, slot, remote }, world) =>
    ['convergence', 'nothing left'].includes(invariant) &&
    slot.kind.namesAreIds === true &&
    isOursUnmarked(remote, world) &&
    remote.touched !== undefined &&
    !Object.values(world.view(remote).secrets).some((value) => world.outputs.isSecret(value as string)),

  /** A scope cannot be marked in the call that creates it, so an empty one is taken for the one we asked for. */
  'someone created an empty scope while our create of that name was in doubt': ({ remote }) =>
    remote.origin === 'stranger' && remote.takenForPendingCreate,

  /** With no status, the object does not know that there is anything to delete. */
  'deleted after a restore, before it was bound again': ({ invariant, remote }) =>
    invariant === 'nothing left' && remote.unbound,

  /** Only the status tells the keys, grants and libraries that the manager wrote from those of others. */
  'what was written before status was lost is not pruned': ({ leftover, part, slot, remote }) =>
    leftover === true && remote.written.has(part!) && slot.lostStatusSince(remote.written.get(part!)!),

  /** The change is taken for what Databricks made of the write. */
  'changed between our write and its read-back': ({ invariant, part, remote }) =>
    ['convergence', 'no unasked disruption'].includes(invariant) && remote.changedUnseen.has(part!),

  /** Databricks has no conditional writes. A scope is read by listing its keys, so that read can lag. */
  'changed between our read and our write': ({ invariant, slot, remote: { touched }, write }, world) =>
    ['no foreign write', 'no unasked disruption'].includes(invariant) &&
    write?.read !== undefined &&
    touched !== undefined &&
    (touched.order > write.read.order ||
      (slot.kind.namesAreIds === true && touched.ms + slot.kind.listLagMs(world) > write.read.ms)),

  /** It has our marks and our creator, so with no id in status nothing tells it from the original. */
  'cloned by our own principal': ({ invariant, slot, remote }) =>
    remote.origin === 'clone by our principal' ||
    (invariant === 'nothing left' && slot.remotes.some(({ origin }) => origin === 'clone by our principal')),

  /** Its token came from its first uid, which only the lost annotation held. */
  'a Run with no idempotencyKey rebuilt from Git': ({ invariant, slot, remote, write }) =>
    invariant === 'one execution' &&
    !slot.kind.executionOf!(write!.body).startsWith('key ') &&
    (slot.rebuiltAt?.order ?? 0) > remote.born.order,
};

export function windowFor(breach: Breach, world: World): string | undefined {
  return breach.slot && breach.remote && Object.keys(WINDOWS).find((name) => WINDOWS[name]!(breach as any, world));
}
