import type { Finding } from '../lifecycle/adapter';
import { didNothing } from '../lifecycle/failure';
import { inSync, type Outcome, waiting } from '../lifecycle/outcome';
import { isOff, type WarehouseSubject } from './warehouse';

/** Runs a write that starts the warehouse. The note comes first, so that a crash or a lost reply still ends in a stop. */
export async function leavingStopped<T>(
  subject: WarehouseSubject,
  write: () => Promise<void>,
  beforeStop: () => Promise<T>,
): Promise<T> {
  const { pass } = subject;
  pass.record({ stopRequested: true });
  await pass.save({ requireUnchanged: true });
  await write().catch((error: unknown) => {
    // Whoever starts it after a refused write wants it to run.
    if (didNothing(error)) pass.record({ stopRequested: undefined });
    throw error;
  });
  return beforeStop().finally(() => stop(subject));
}

/** Finishes what an earlier pass left undone. */
export function requestedStop(subject: WarehouseSubject): Finding {
  const { pass, remote } = subject;
  if (isOff(remote)) pass.record({ stopRequested: undefined });
  if (!pass.status.stopRequested) return undefined;
  return {
    kind: 'change',
    cause: 'edit',
    paths: ['state'],
    describe: () => ({ fields: [{ path: 'state', before: remote.state, after: 'STOPPED' }] }),
    apply: () => stop(subject),
  };
}

/** A create always starts a warehouse, and the next query would start it anyway. */
export async function stopReplacement(subject: WarehouseSubject): Promise<void> {
  if (!isOff(subject.remote)) await stop(subject);
}

async function stop(subject: WarehouseSubject): Promise<undefined> {
  await subject.workspace.api.warehouses.stop(subject.remote.id);
  subject.pass.record({ stopRequested: undefined });
  await subject.reread();
}

/** Shows the state, and follows it closely while it moves. */
export function warehouseState({ pass, remote: { state } }: WarehouseSubject): Outcome | undefined {
  const { transitionPoll } = pass.timings;
  pass.record({ state });
  if (state === 'DELETING') {
    return waiting(
      'Transitioning',
      'Someone has deleted the warehouse in Databricks. Waiting until it is gone.',
      transitionPoll,
    );
  }
  return state === 'STARTING' || state === 'STOPPING' ? inSync(transitionPoll) : undefined;
}
