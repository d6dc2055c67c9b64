import { DatabricksError } from '@brickyard/databricks';
import type { Finding } from '../lifecycle/adapter';
import { waiting } from '../lifecycle/outcome';
import { sha256 } from '../settings/hash';
import { objectOf, textOf } from '../settings/shape';
import type { JobSubject } from './job';

/** A run keeps the settings that it started with, and the run of a continuous job never ends by itself. */
export async function liveRun({ pass, workspace, remote }: JobSubject): Promise<Finding> {
  const { outdatedRun } = pass.status;
  if (!outdatedRun) return undefined;
  const isContinuous =
    'continuous' in remote.settings && textOf(objectOf(remote.settings, 'continuous'), 'pause_status') !== 'PAUSED';
  const active = isContinuous ? await workspace.api.runs.active(remote.id) : [];
  const run = active.findLast(({ id }) => id === (outdatedRun.id ?? id));
  pass.record({ outdatedRun: run && { id: run.id } });
  if (!run) return undefined;

  const change = { kind: 'change', cause: 'edit', paths: ['the live run'] } as const;
  if (pass.spec.updatePolicy !== 'Restart') {
    const message = `The edit is saved, but the live run ${run.id} is out of date: it began before the edit. Restart it in Databricks, or set spec.updatePolicy to Restart.`;
    return { ...change, meanwhile: waiting('PendingRestart', message) };
  }
  return {
    ...change,
    async apply() {
      // With the run's id saved and in the token, a pass that is cut short cannot restart the new run as well.
      await pass.save();
      await workspace.api.runs.restartContinuous(remote.id, sha256(`restart/${remote.id}/${run.id}`));
      pass.record({ outdatedRun: undefined });
      return undefined;
    },
    explain: (error) =>
      error instanceof DatabricksError && error.status === 409
        ? waiting('Transitioning', 'Databricks is starting a run of this job itself.', pass.timings.transitionPoll)
        : undefined,
  };
}
