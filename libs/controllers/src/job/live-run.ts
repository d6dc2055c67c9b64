import { DatabricksError } from '@brickyard/databricks';
import type { Finding } from '../lifecycle/adapter';
import { didNothing } from '../lifecycle/failure';
import { waiting } from '../lifecycle/outcome';
import { hashOf, sha256 } from '../settings/hash';
import { objectOf, textOf } from '../settings/shape';
import type { JobSubject } from './job';

/** Saves which run an edit is about to outdate, before the edit, so that neither a crash nor a later run confuses it. */
export async function outdatingLiveRun(subject: JobSubject, edit: () => Promise<void>): Promise<void> {
  const { pass, workspace, remote } = subject;
  const earlier = pass.status.outdatedRun;
  const run = 'continuous' in remote.settings ? (await workspace.api.runs.active(remote.id))[0] : undefined;
  if (!run) return edit();
  pass.record({ outdatedRun: { id: run.id } });
  await pass.save();
  try {
    await edit();
  } catch (error) {
    if (didNothing(error) && pass.status.applied?.requestHash !== undefined) pass.record({ outdatedRun: earlier });
    throw error;
  }
  if (hashOf(subject.remote.settings) === hashOf(remote.settings)) pass.record({ outdatedRun: earlier });
}

/** A run keeps the settings that it started with, and the run of a continuous job never ends by itself. */
export async function liveRun({ pass, workspace, remote }: JobSubject): Promise<Finding> {
  const { outdatedRun } = pass.status;
  // Until the edit has landed, a restart would only start the old settings again.
  if (!outdatedRun || pass.status.applied?.generation !== pass.object.metadata.generation) return undefined;
  const isContinuous =
    'continuous' in remote.settings && textOf(objectOf(remote.settings, 'continuous'), 'pause_status') !== 'PAUSED';
  const active = isContinuous ? await workspace.api.runs.active(remote.id) : [];
  const run = active.find(({ id }) => id === outdatedRun.id);
  if (!run) {
    pass.record({ outdatedRun: undefined });
    return undefined;
  }

  const change = { kind: 'change', cause: 'edit', paths: ['the live run'] } as const;
  if (pass.spec.updatePolicy !== 'Restart') {
    const message = `The edit is saved, but the live run ${run.id} is out of date: it began before the edit. Restart it in Databricks, or set spec.updatePolicy to Restart.`;
    return { ...change, meanwhile: waiting('PendingRestart', message) };
  }
  return {
    ...change,
    async apply() {
      // With the run's id in the token, a pass that is cut short cannot restart the new run as well.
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
