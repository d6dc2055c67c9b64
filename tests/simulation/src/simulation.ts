import { conditionOf } from '@brickyard/test-kit';
import { actions } from './actions';
import { publish } from './actions/config-map';
import { rotate } from './actions/secrets';
import type { History, Step } from './history';
import type { Breach } from './invariants/breach';
import { unconverged } from './invariants/convergence';
import { leftBehind } from './invariants/left-behind';
import { windowFor } from './windows';
import { World } from './world/world';

/** Two drift checks, and longer than the wait for a listing to show a write. */
const QUIET_MS = 135_000;
/** Short of the hour after which a DriftFight that had no cause would end by itself. */
const PATIENCE_MS = 20 * 60_000;

/** Plays a history, lets all come to rest, deletes everything, and gives the first breach of an invariant. */
export async function simulate(history: History, trace?: (line: string) => void) {
  const world = new World(history, trace);
  rotate(world);
  publish(world, 'published = 0');
  world.manager.start();
  for (const step of history.steps) {
    if (world.breach) break;
    perform(world, step);
    await world.clock.advance(step.thenMs ?? 0);
  }

  world.note(() => 'THE FAULTS STOP');
  world.faults.stop();
  await comeToRest(world, unconverged);
  for (const slot of world.slots) {
    const object = world.object(slot);
    if (object) world.tally.add('objects at rest', `${slot.kind.type.kind} ${conditionOf(object)?.reason}`);
    world.kube.deleteNow(slot.kind.type, slot.ref);
  }
  world.note(() => 'EVERYTHING IS DELETED');
  await comeToRest(world, leftBehind);

  await world.manager.end();
  const group = history.recordsForbidden ? 'histories without records' : 'histories with records';
  world.tally.add(group, world.windows.size > 0 ? 'that reached a window' : 'that reached none');
  world.tally.add('simulated', 'seconds', Math.round(world.clock.monotonic() / 1000));
  return { breach: world.outputs.leak() ?? world.breach, tally: world.tally };
}

function perform(world: World, step: Step) {
  const action = actions[step.do];
  if (!action) throw new Error(`A history cannot "${step.do}". It can: ${Object.keys(actions).join(', ')}`);
  const named = world.slot(step.kind!, step.name!);
  const slot = named?.heir ?? named;
  if (action.about === 'an object' && !slot) {
    const known = world.slots.map(({ label }) => label).join(', ');
    throw new Error(`A history has no ${step.kind} ${step.name}. It has: ${known}`);
  }
  world.note(() => `STEP ${JSON.stringify(step)}`);
  world.noticeDeletions();
  const done = action.about === 'an object' ? action.perform(world, slot, step) : action.perform(world, step);
  world.noticeDeletions();
  if (done === false) world.note(() => 'that does not apply');
  else world.tally.add('actions', step.do);
}

/** Does what the message asks of a person whose deletion waits for a job that is really gone. */
function followAdvice(world: World) {
  for (const slot of world.slots) {
    const object = world.object(slot);
    const isWaiting =
      object?.metadata.deletionTimestamp && /deletionPolicy to Orphan/.test(conditionOf(object)?.message);
    if (!isWaiting || !slot.kind.isGoneButForbidden?.(world, slot, object)) continue;
    world.kube.patchNow(slot.kind.type, slot.ref, { merge: { spec: { deletionPolicy: 'Orphan' } } });
  }
}

/** Waits until the manager has written nothing for a while, and `shortfalls` finds nothing. */
async function comeToRest(world: World, shortfalls: (world: World) => Breach[]) {
  const { clock } = world;
  const beganMs = clock.monotonic();
  const untilQuietMs = () =>
    Math.max(beganMs, world.lastWrite.ms, world.manager.startedMs) + QUIET_MS - clock.monotonic();
  while (!world.breach) {
    await clock.advance(Math.max(10_000, untilQuietMs()));
    followAdvice(world);
    const isOverdue = clock.monotonic() - beganMs > PATIENCE_MS;
    if (untilQuietMs() > 0 && !isOverdue) continue;
    const found = shortfalls(world);
    if (!isOverdue && !found.every((breach) => windowFor(breach, world))) continue;

    for (const breach of found) world.report(breach);
    if (untilQuietMs() > 0) world.report({ invariant: 'writes stop', what: `still writing: ${world.lastWrite.what}` });
    return;
  }
}
