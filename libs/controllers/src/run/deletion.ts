import { DatabricksError } from '@brickyard/databricks';
import type { Workspace } from '../connection/connect';
import { Absence } from '../lifecycle/absence';
import { release } from '../lifecycle/finalizer';
import { adoptedId } from '../lifecycle/object';
import { type Conclusion, type Outcome, stalled, waiting } from '../lifecycle/outcome';
import type { Execution } from './execution';
import { isActive, type RunPass } from './run';
import { submit } from './submit';

/** Stops the run of a deleted Run. Its history stays in Databricks. */
export async function cancelAndRelease(pass: RunPass, workspace: Workspace, execution: Execution): Promise<Conclusion> {
  const id = pass.status.id ?? (await learnId(pass, workspace, execution));
  if (typeof id !== 'string') return withoutId(pass, id);

  // Read first, since Databricks may refuse to cancel a run that has ended.
  const absence = new Absence(pass);
  const run = await workspace.api.runs.get(id);
  if (!run) return absence.doubt('run', workspace.pin) ?? release(pass);
  if (!isActive(run.phase)) return release(pass);

  // The object may have been switched to Orphan since the cache last heard of it.
  await pass.report(waiting('Deleting', `Cancelling run ${id}.`), { requireUnchanged: true });
  await workspace.api.runs.cancel(id);
  pass.announce('Normal', 'Cancelled', `Cancelled run ${id}.`);
  return release(pass);
}

/** Only sending it again tells the id of a run that may have started. */
async function learnId(pass: RunPass, workspace: Workspace, execution: Execution): Promise<string | Outcome> {
  if (adoptedId(pass.spec) !== undefined) return stalled('Rejected', 'spec.adopt forbids sending it again.');
  return submit(pass, workspace, execution).catch((error: unknown) => {
    if (error instanceof DatabricksError && error.kind === 'rejected') return stalled('Rejected', error.message);
    throw error;
  });
}

/** Neither invalid settings nor a missing reference may block a deletion. */
async function withoutId(pass: RunPass, obstacle: Outcome): Promise<Conclusion> {
  if (obstacle.kind === 'finished') return release(pass);
  if (obstacle.reason === 'Lost') return obstacle;
  const released = await release(pass);
  pass.announce('Warning', 'Orphaned', `A run may have started, and could not be cancelled: ${obstacle.message}`);
  return released;
}
