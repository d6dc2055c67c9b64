import { isDeepStrictEqual } from 'node:util';
import { conditionOf } from '@brickyard/test-kit';
import { ourMarks } from '../kinds/marks';
import { matchesOf, referencesOf } from '../kinds/references';
import { INSTANCE, type Slot } from '../world/ledger';
import type { World } from '../world/world';
import { isRestrained } from './restraint';

const FIGHT_REPAIRS = 3;

const targetsOf = (world: World, object) => referencesOf(object).map(([kind, name]) => world.slot(kind, name));
const dependenciesOf = (world: World, { spec }): Slot[] =>
  spec.dependsOn?.map(({ kind, name }) => world.slot(kind, name)) ?? [];
const isUnready = (object) =>
  !object || conditionOf(object)?.status !== 'True' || object.metadata.deletionTimestamp !== undefined;
const isUnusable = (object) => object?.status.id === undefined || object.metadata.deletionTimestamp !== undefined;

/** What the manager did not write may differ in a field that no kind here compares, so any tampering is cause enough. */
function isWithheld(world: World, slot: Slot, object) {
  if (!isRestrained(object, world.clock.now())) return false;
  // A write whose result was never seen is due again, even if it took effect.
  const { applied, secrets } = object.status;
  if (applied?.remoteHash === 'unconfirmed' || secrets?.some(({ updatedAt }) => !updatedAt)) return true;
  // So is a secret whose Secret was restored, since nothing says that it still has the value that was sent.
  if (slot.statusLosses.length > 0 && secrets?.some(({ sourceVersion }) => !sourceVersion)) return true;
  const view = world.boundView(slot);
  return (
    !view || world.bound(slot)!.touched !== undefined || slot.kind.differences!(world, slot, object, view).length > 0
  );
}

/** For each reason that is not Ready, what must be so for an object to rest in it. A kind can add its own. */
export const GROUNDS: Record<string, (world: World, slot: Slot, object) => boolean> = {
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
