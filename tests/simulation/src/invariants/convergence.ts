import { isDeepStrictEqual } from 'node:util';
import { conditionOf } from '@brickyard/test-kit';
import { job } from '../kinds/job';
import type { Difference } from '../kinds/kind';
import { ourMarks } from '../kinds/marks';
import { matchesOf, referencesOf } from '../kinds/references';
import { INSTANCE, type Remote, type Slot } from '../world/ledger';
import type { World } from '../world/world';
import type { Breach } from './breach';
import { recordsLeft } from './records';
import { isRestrained } from './restraint';

const FIGHT_REPAIRS = 3;

const targetsOf = (world: World, object) => referencesOf(object).map(([kind, name]) => world.slot(kind, name));
const dependenciesOf = (world: World, { spec }): Slot[] =>
  spec.dependsOn?.map(({ kind, name }) => world.slot(kind, name)) ?? [];
const isUnready = (object) =>
  !object || conditionOf(object)?.status !== 'True' || object.metadata.deletionTimestamp !== undefined;
const isUnusable = (object) => object?.status.id === undefined || object.metadata.deletionTimestamp !== undefined;

const isOwed =
  ({ inherited }: Remote) =>
  ({ leftover, part }: Difference) =>
    !(leftover && inherited.has(part!));

/** Its object knew it by its id, and replaced it in a spell of "not found". Any other twin is only reported. */
const hasComeBack = ({ hasTwin, named, deniedAt, slot }: Remote) =>
  hasTwin && named !== undefined && deniedAt !== undefined && !slot.history.recordsForbidden;

const isUnpaused = ({ schedule, continuous }) =>
  [schedule, continuous].some((each) => each && each.pause_status !== 'PAUSED');

/** What the manager did not write may differ in a field that no kind here compares, so any tampering is cause enough. */
function isWithheld(world: World, slot: Slot, object) {
  if (!isRestrained(object, world.clock.now())) return false;
  // A write whose result was never seen is due again, even if it took effect.
  const { applied, secrets } = object.status;
  if (applied?.remoteHash === 'unconfirmed' || secrets?.some(({ updatedAt }) => !updatedAt)) return true;
  const view = world.boundView(slot);
  return (
    !view || world.bound(slot)!.touched !== undefined || slot.kind.differences!(world, slot, object, view).length > 0
  );
}

/** For each reason that is not Ready, what must be so for an object to rest in it. A kind can add its own. */
const GROUNDS: Record<string, (world: World, slot: Slot, object) => boolean> = {
  WaitingForReference: (world, _slot, object) =>
    matchesOf(world, object).includes(0) ||
    targetsOf(world, object).some((target) => isUnusable(world.object(target))) ||
    dependenciesOf(world, object).some((target) => isUnready(world.object(target))),
  Drifted: isWithheld,
  Held: (world, slot, object) => object.spec.mode !== 'Observe' && isWithheld(world, slot, object),
  ReferenceCycle: (world, slot, object) =>
    targetsOf(world, object).some((target) => {
      const other = world.object(target);
      return other && other.status.id === undefined && targetsOf(world, other).includes(slot);
    }),
  InUse: (world, slot) =>
    world.slots.some((other) => {
      const user = world.object(other);
      const stays = user && (!user.metadata.deletionTimestamp || conditionOf(user).reason === 'InUse');
      return (
        stays &&
        !user.status.completionTime &&
        [...targetsOf(world, user), ...dependenciesOf(world, user)].includes(slot)
      );
    }),
  OwnedElsewhere: (world, slot, { status }) =>
    // A name that someone else held is not taken when it falls free, until the next edit.
    (status.id === undefined &&
      status.refusedName !== undefined &&
      slot.remotes.some(
        ({ ours, died }) => !ours && died && died.ms + slot.kind.listLagMs(world) >= slot.editedAt!.ms,
      )) ||
    slot.live.some((remote) => {
      const marks = slot.kind.marksOf(world.view(remote));
      const isMarkedForAnother = marks !== undefined && !isDeepStrictEqual(marks, ourMarks(slot));
      return !remote.ours && (slot.kind.namesAreIds === true || isMarkedForAnother);
    }),
  Ambiguous: (world, slot, object) =>
    matchesOf(world, object).some((count) => count > 1) ||
    (object.spec.adopt?.id === undefined &&
      slot.live.some(
        (remote) =>
          (remote.origin !== 'manager' || remote.hasTwin) &&
          slot.kind.marksOf(world.view(remote))?.instance === INSTANCE,
      )),
  Lost(_world, slot, { spec, status }) {
    const id = spec.adopt?.id ?? (status.adopted && status.id);
    return id !== undefined && !slot.live.some((remote) => remote.id === id);
  },
  DriftFight: (_world, slot) => slot.tamperings >= FIGHT_REPAIRS,
};

/** How the objects fall short of where they should come to rest. */
export function unconverged(world: World): Breach[] {
  world.noticeDeletions();
  return world.slots.flatMap((slot) => {
    const object = world.object(slot);
    if (!object) return [];
    return shortfalls(world, slot, object).map((shortfall) => ({
      invariant: 'convergence' as const,
      slot,
      remote: world.bound(slot),
      ...shortfall,
      what: `${slot.label} ${shortfall.what}`,
    }));
  });
}

function shortfalls(world: World, slot: Slot, object): Omit<Breach, 'invariant'>[] {
  const { reason, message, observedGeneration } = conditionOf(object) ?? {};
  if (observedGeneration !== object.metadata.generation) return [{ what: 'has no status for its present spec' }];
  if (GROUNDS[reason]?.(world, slot, object) || slot.kind.grounds[reason]?.(world, slot, object)) return [];
  if (!slot.kind.differences || !['InSync', 'NotKept'].includes(reason) || object.metadata.deletionTimestamp) {
    return [{ what: `rests in ${reason} for no cause: ${message}`, remote: world.bound(slot) ?? slot.live.at(-1) }];
  }

  // A path that holds equal content is Ready without being bound.
  const isUnbound = slot.kind.isPath === true && object.status.id === undefined;
  const remote = isUnbound ? slot.live.at(-1) : world.bound(slot);
  if (!remote?.live) return [{ what: `is ${reason}, but ${object.status.id} does not exist` }];
  if (isUnbound && remote.ours) return [{ remote, what: `no longer knows ${remote.label} for its own` }];
  if (!isUnbound && !remote.ours && object.spec.adopt?.id !== remote.id) {
    return [{ part: 'owner', what: `is bound to ${remote.label}, which is not its own (made by: ${remote.origin})` }];
  }
  if (object.status.adopted && !slot.hasAdopted) return [{ what: 'says that it adopted, and no spec asked for that' }];
  const twin = slot.live.find((each) => each.ours && each.isStray && hasComeBack(each) && !each.touched);
  if (twin && slot.kind === job && isUnpaused(world.view(twin).settings) && !isRestrained(object, world.clock.now())) {
    return [{ remote: twin, part: 'pause', what: `has not paused ${twin.label}, which came back` }];
  }
  // Missing marks are no difference to a user, and cannot be put on under a restraint.
  const differences = slot.kind
    .differences(world, slot, object, world.view(remote))
    .filter(isOwed(remote))
    .filter(({ what }) => !(what.startsWith('its marks') && isRestrained(object, world.clock.now())));
  if (reason === 'NotKept' && differences.length === 0)
    return [{ part: 'settings', what: `is NotKept for no cause: ${message}` }];
  return differences.map((difference) => ({ ...difference, remote, what: `is ${reason}, but ${difference.what}` }));
}

/** What should not be there once every object has been deleted. */
export function leftBehind(world: World): Breach[] {
  world.noticeDeletions();
  const remotes = world.slots.flatMap((slot): Breach[] => {
    const invariant = 'nothing left';
    const object = world.object(slot);
    if (object) {
      const { reason, message } = conditionOf(object) ?? {};
      return [{ invariant, slot, what: `${slot.label} never goes: ${reason}: ${message}` }];
    }
    return slot.live
      .filter((remote) => remote.ours && !remote.orphaned && (!remote.isStray || hasComeBack(remote)))
      .flatMap((remote) =>
        (slot.kind.remains?.(world.view(remote)) ?? [{ what: 'is still there' }])
          .filter(isOwed(remote))
          .map((rest) => ({
            invariant,
            slot,
            remote,
            ...rest,
            what: `${remote.label} of ${slot.label} ${rest.what}`,
          })),
      );
  });
  return [...remotes, ...recordsLeft(world)];
}
