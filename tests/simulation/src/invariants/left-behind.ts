import { conditionOf } from '@brickyard/test-kit';
import type { World } from '../world/world';
import type { Breach } from './breach';
import { recordsLeft } from './records';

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
      .filter((remote) => remote.ours && !remote.orphaned && (!remote.isStray || remote.hasComeBack))
      .flatMap((remote) =>
        (slot.kind.remains?.(world.view(remote)) ?? [{ what: 'is still there' }])
          .filter((rest) => remote.isOwed(rest))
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
