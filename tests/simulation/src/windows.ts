import type { Breach } from './invariants/breach';
import type { Remote, Slot } from './world/ledger';
import type { World } from './world/world';

type Rule = (breach: Breach & { slot: Slot; remote: Remote }, world: World) => boolean;

/**
 * Where the design itself cannot keep a promise. These rules alone excuse a breach, each is counted in the totals,
 * and docs/guarantees.md must state every one.
 */
const WINDOWS: Record<string, Rule> = {
  /** Only the status knew of the marks, and the search that takes its place cannot see them yet. */
  'status lost before a listing showed the marks': ({ invariant, slot, remote: { marked } }, world) =>
    invariant === 'no duplicate' &&
    marked !== undefined &&
    slot.statusLosses.some(
      (loss) => loss.order > marked.sent.order && loss.ms <= marked.acted.ms + slot.kind.listLagMs(world),
    ),

  /** Someone removed the marks, or a new scope did not have its marker yet. Nothing else says whose it is. */
  'status lost while the marks were missing': ({ invariant, slot, remote }, world) =>
    ['no duplicate', 'convergence', 'nothing left'].includes(invariant) &&
    remote.ours &&
    remote.live &&
    slot.lostStatusSince(remote.born) &&
    world.bound(slot) !== remote &&
    slot.kind.marksOf(world.view(remote)) === undefined,

  /** With no status, the object does not know that there is anything to delete. */
  'deleted after a restore, before it was bound again': ({ invariant, remote }) =>
    invariant === 'nothing left' && remote.unbound,

  /** Only the status tells the keys, grants and libraries that the manager wrote from those of others. */
  'what was written before status was lost is not pruned': ({ leftover, part, slot, remote }) =>
    leftover === true && remote.written.has(part!) && slot.lostStatusSince(remote.written.get(part!)!),

  /** The change is taken for what Databricks made of the write. */
  'changed between our write and its read-back': ({ invariant, part, remote }) =>
    ['convergence', 'no unasked disruption'].includes(invariant) && remote.changedUnseen.has(part!),

  /** Databricks has no conditional writes. */
  'changed between our read and our write': ({ invariant, remote, write }) =>
    ['no foreign write', 'no unasked disruption'].includes(invariant) &&
    write?.read !== undefined &&
    (remote.touched?.order ?? 0) > write.read.order,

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
