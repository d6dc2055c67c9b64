import type { Write } from '../kinds/kind';
import { contentOf } from '../kinds/paths';
import { referencesOf } from '../kinds/references';
import type { Slot } from '../world/ledger';
import type { World } from '../world/world';
import { isRestrained } from './restraint';

/** Its present spec was there before the Run was, nothing held it back since, and nobody else has written to it. */
function isDue(world: World, slot: Slot, run: Slot) {
  const object = world.object(slot);
  const remote = world.bound(slot);
  if (!object || !remote?.live || remote.touched || isRestrained(object, world.clock.now())) return false;
  const changes = [slot.editedAt!, ...(object.spec.contentFrom ? [world.publishedAt!] : [])];
  const createdAt = world.clock.now() - world.clock.monotonic() + run.createdAt!.ms;
  return changes.every(({ order }) => order < run.createdAt!.order) && slot.restrainedUntil < createdAt;
}

/** A run must not overtake an edit to its Job, or to a file that the Job depends on, that was applied before it. */
export function judgeStart({ world, remote, inPlay, after, breach }: Write) {
  const [, name] = referencesOf(inPlay.at(-1)).find(([kind]) => kind === 'Job') ?? [];
  const job = name && world.slot('Job', name);
  if (!job || !isDue(world, job, remote.slot) || world.bound(job)!.id !== after.jobId) return;
  const stale = (slot: Slot) =>
    breach({
      invariant: 'no stale start',
      what: `${remote.label} started before the edit to ${slot.label} was applied`,
    });

  const { settings, ignoreFields, dependsOn = [] } = world.object(job).spec;
  if (!ignoreFields && after.settings.description !== settings.description) stale(job);
  for (const slot of dependsOn.map(({ kind, name }) => world.slot(kind, name))) {
    if (!slot.kind.isPath || !isDue(world, slot, remote.slot)) continue;
    const content = contentOf(world, world.object(slot));
    if (content !== undefined && world.boundView(slot).text !== content) stale(slot);
  }
}
