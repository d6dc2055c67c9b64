import { conditionOf } from '@brickyard/test-kit';
import { job } from '../kinds/job';
import type { Remote, Slot } from '../world/ledger';
import type { World } from '../world/world';
import type { Breach } from './breach';
import { GROUNDS } from './grounds';
import { isRestrained } from './restraint';

type Shortfall = Omit<Breach, 'invariant'>;

const isUnpaused = ({ schedule, continuous }) =>
  [schedule, continuous].some((each) => each && each.pause_status !== 'PAUSED');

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

function shortfalls(world: World, slot: Slot, object): Shortfall[] {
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
  const misbound = wrongBinding(slot, object, remote) ?? unpausedTwin(world, slot, object);
  if (misbound) return [misbound];
  // Missing marks are no difference to a user, and cannot be put on under a restraint.
  const differences = slot.kind
    .differences(world, slot, object, world.view(remote))
    .filter((difference) => remote.isOwed(difference))
    .filter(({ what }) => !(what.startsWith('its marks') && isRestrained(object, world.clock.now())));
  if (reason === 'NotKept' && differences.length === 0)
    return [{ part: 'settings', what: `is NotKept for no cause: ${message}` }];
  return differences.map((difference) => ({ ...difference, remote, what: `is ${reason}, but ${difference.what}` }));
}

function wrongBinding(slot: Slot, { status }, remote: Remote): Shortfall | undefined {
  if (status.id === undefined)
    return remote.ours ? { remote, what: `no longer knows ${remote.label} for its own` } : undefined;
  if (!remote.ours && !remote.wasAdopted)
    return { part: 'owner', what: `is bound to ${remote.label}, which is not its own (made by: ${remote.origin})` };
  return status.adopted && !slot.hasAdopted ? { what: 'says that it adopted, and no spec asked for that' } : undefined;
}

function unpausedTwin(world: World, slot: Slot, object): Shortfall | undefined {
  if (slot.kind !== job || isRestrained(object, world.clock.now())) return undefined;
  const remote = slot.live.find(
    ({ ours, isStray, hasComeBack, touched }) => ours && isStray && hasComeBack && !touched,
  );
  if (!remote || !isUnpaused(world.view(remote).settings)) return undefined;
  return { remote, part: 'pause', what: `has not paused ${remote.label}, which came back` };
}
