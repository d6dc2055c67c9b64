import type { Breach } from './invariants/breach';
import { contentOf } from './kinds/paths';
import { referencesOf } from './kinds/references';
import type { Remote, Slot } from './world/ledger';
import type { World } from './world/world';

type Rule = (breach: Breach & { slot: Slot; remote: Remote }, world: World) => boolean;

const isOursUnmarked = (remote: Remote, world: World) =>
  remote.ours && remote.live && !remote.slot.kind.isPath && remote.slot.kind.marksOf(world.view(remote)) === undefined;

function isNameless({ slot, named, born, unbound, touched }: Remote, invariant: string) {
  // The deletion that leaves it behind is itself a loss of status, and no excuse.
  const losses = invariant === 'nothing left' ? slot.statusLosses.slice(0, -1) : slot.statusLosses;
  return losses.some(({ order }) => order > (named ?? born).order) || unbound || (!named && touched !== undefined);
}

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

  /** Without tags in listings, a search reads only what our principal made and what has the object's name. */
  'status lost, listings lack tags, and what was adopted has another name': ({ invariant, slot, remote }, world) =>
    invariant === 'no duplicate' &&
    slot.kind.type.kind === 'Job' &&
    !world.workspace.switches.jobListHasTags &&
    remote.origin !== 'manager' &&
    slot.lostStatusSince(remote.named ?? remote.born),

  /** A value cannot be read, so with no timestamp of ours in status there is nothing to compare. */
  'a secret observed with no record of our write': ({ invariant, slot, part }) =>
    invariant === 'convergence' &&
    slot.latest.spec.mode === 'Observe' &&
    part?.startsWith('key ') === true &&
    !slot.latest.status.secrets?.some(({ key }) => part === `key ${key}`),

  /** The timestamp of the first put is taken for that of its repeat, which then reads as a change. */
  'a repeated put while the listing of keys lags': ({ invariant, slot, what }, world) =>
    invariant === 'convergence' &&
    slot.kind.type.kind === 'SecretScope' &&
    slot.kind.listLagMs(world) > 0 &&
    /rests in (Held|Drifted) for no cause: Databricks differs from the spec in secrets/.test(what),

  /** The later entries move up, and one of them is on neither page. No source says that Databricks pages so. */
  'status lost, and a deletion between the pages of a listing by offset': ({ invariant, slot, remote, write }, world) =>
    invariant === 'no duplicate' &&
    world.workspace.switches.listPaging === 'offset' &&
    slot.lostStatusSince(remote.named ?? remote.born) &&
    world.slots.some(
      ({ kind, remotes }) =>
        kind === slot.kind &&
        remotes.some(({ died }) => {
          const unlistedMs = died && died.ms + kind.listLagMs(world);
          return unlistedMs !== undefined && unlistedMs >= slot.statusLosses.at(-1)!.ms && unlistedMs <= write!.sent.ms;
        }),
    ),

  /** Someone removed the marks, or a new scope did not have its marker yet. Nothing else says whose it is. */
  'no marks on it, and no status that names it': ({ invariant, remote }, world) =>
    ['no duplicate', 'convergence', 'nothing left'].includes(invariant) &&
    isOursUnmarked(remote, world) &&
    isNameless(remote, invariant),

  /** Only identical content binds a path. The object stalls, and what is there stays. */
  'no status that names a path, and other content there than the spec has': ({ invariant, slot, remote }, world) =>
    ['convergence', 'nothing left'].includes(invariant) &&
    slot.kind.isPath === true &&
    remote.live &&
    isNameless(remote, invariant) &&
    world.view(remote).text !== contentOf(world, slot.latest),

  /** Its id is only a name, so it could as well be someone's new scope. The object stalls. */
  'a scope lost its marker, and holds no key whose write we had seen listed': ({ invariant, slot, remote }, world) =>
    ['convergence', 'nothing left'].includes(invariant) &&
    slot.kind.namesAreIds === true &&
    isOursUnmarked(remote, world) &&
    remote.touched !== undefined &&
    !slot.latest.status.secrets?.some(
      ({ key, updatedAt }) =>
        updatedAt &&
        world.outputs.isSecret(world.view(remote).secrets[key]) &&
        remote.written.get(`key ${key}`)!.ms + slot.kind.listLagMs(world) <= remote.touched!.ms,
    ),

  /** A scope cannot be marked in the call that creates it, so an empty one is taken for the one we asked for. */
  'someone created an empty scope while our create of that name was in doubt': ({ invariant, remote, write }, world) =>
    invariant === 'no foreign write' &&
    !remote.slot.kind.isPath &&
    remote.origin === 'stranger' &&
    remote.metPendingCreate &&
    (remote.slot.kind.listLagMs(world) > 0 || Object.keys(write!.before.secrets).length === 0),

  /** With no status, the object does not know that there is anything to delete. */
  'deleted after a restore, before it was bound again': ({ invariant, remote }) =>
    invariant === 'nothing left' && remote.unbound,

  /** Only the status tells the keys, grants and libraries that the manager wrote from those of others. */
  'what was written before status was lost is not pruned': ({ leftover, part, slot, remote }) =>
    leftover === true && remote.written.has(part!) && slot.lostStatusSince(remote.written.get(part!)!),

  /** The manager has pruned it by then, and takes it for someone else's. */
  'a write that we had given up on landed after its key, grant or library left the spec': ({
    leftover,
    part,
    remote,
  }) => leftover === true && remote.writtenLate.has(part!),

  /** The change is taken for what Databricks made of the write. */
  'changed between our write and its read-back': ({ invariant, part, remote }) =>
    ['convergence', 'no unasked disruption'].includes(invariant) && remote.changedUnseen.has(part!),

  /** A file on a volume has no id but its path, so this looks just like an edit to ours. */
  'someone deleted our file and put theirs there before we saw it gone': ({ invariant, slot, remote }) =>
    ['no foreign write', 'convergence'].includes(invariant) &&
    slot.kind.type.kind === 'File' &&
    remote.origin === 'stranger' &&
    remote.tookNamedPlace,

  /** No source says whether an overwrite keeps the object id. If not, it looks like someone's own notebook, and the object stalls. */
  'someone overwrote our notebook, where that gives it a new object id': ({ invariant, slot, remote }, world) =>
    ['convergence', 'nothing left'].includes(invariant) &&
    slot.kind.type.kind === 'WorkspaceItem' &&
    !world.workspace.switches.overwriteKeepsObjectId &&
    world.view(remote)?.text.startsWith('by_hand') === true,

  /** Size and time are all that is read of a path until one of them moves. A notebook has no size, and a file's time no fraction. */
  'a path overwritten by someone within the same tick of its time as our write': (
    { invariant, part, slot, remote },
    world,
  ) => {
    if (invariant !== 'convergence' || part !== 'content' || !remote.live) return false;
    const { modifiedAt, type, bytes } = world.view(remote);
    const tickOf = (time: number) => (type === 'file' ? Math.floor(time / 1000) : time);
    const isSameSize = type !== 'file' || bytes.length === slot.latest.status.size;
    return remote.touched !== undefined && isSameSize && tickOf(modifiedAt) === tickOf(slot.notes.writtenAt);
  },

  /** The read-back of a notebook is two requests, its status and then its export: four trips one way. */
  'a notebook changed between our write and its export': ({ invariant, part, slot, remote }, world) =>
    invariant === 'convergence' &&
    part === 'content' &&
    remote.live &&
    world.view(remote).type === 'notebook' &&
    remote.touched !== undefined &&
    world.view(remote).modifiedAt - slot.notes.writtenAt <= 4 * (world.history.latencyMs ?? 0),

  /** Databricks has no conditional writes. A scope is read by listing its keys, so that read can lag. */
  'changed between our read and our write': ({ invariant, slot, remote: { touched }, write }, world) =>
    ['no foreign write', 'no unasked disruption'].includes(invariant) &&
    write?.read !== undefined &&
    touched !== undefined &&
    (touched.order > write.read.order || touched.ms + world.readLagMs(slot) > write.read.ms),

  /** It has our marks and our creator, so with no id in status nothing tells it from the original. */
  'cloned by our own principal': ({ invariant, slot, remote }) =>
    remote.origin === 'clone by our principal' ||
    (invariant === 'nothing left' && slot.remotes.some(({ origin }) => origin === 'clone by our principal')),

  /** No source says whether a token counts per job. If it does, the same key starts a run of the new job. */
  'an idempotencyKey used again after its job was replaced, where tokens count per job': (
    { invariant, slot, remote, write },
    world,
  ) =>
    invariant === 'one execution' &&
    world.workspace.switches.idempotencyScope === 'job' &&
    slot.kind.executionOf!(write!.body).startsWith('key ') &&
    (slot.lostStatusSince(remote.born) || slot.lostStatusSince(write!.sent)) &&
    remote.request.job_id !== write!.body.job_id,

  /** Only sending the request again tells the run's id, and it can no longer be built. An Event says so. */
  'a Run deleted while its start is in doubt and its Cluster is gone': ({ invariant, slot, remote }) =>
    invariant === 'nothing left' &&
    slot.kind.executionOf !== undefined &&
    !remote.named &&
    referencesOf(slot.latest).some(([kind]) => kind === 'Cluster'),
};

export function windowFor(breach: Breach, world: World): string | undefined {
  return breach.slot && breach.remote && Object.keys(WINDOWS).find((name) => WINDOWS[name]!(breach as any, world));
}
