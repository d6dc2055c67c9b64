import { FINALIZER } from '@brickyard/api';
import { DatabricksError, type JsonObject } from '@brickyard/databricks';
import { pageUrl, type Workspace } from '../connection/connect';
import { refuseBadTasks } from '../job/tasks';
import { didNothing } from '../lifecycle/failure';
import { refuseForgery } from '../lifecycle/marks';
import { type DatabricksObject, isCurrent, isDeleting, readyCondition } from '../lifecycle/object';
import { type Outcome, stalled, waiting } from '../lifecycle/outcome';
import { nameOf, referencesIn } from '../references/fields';
import { resolveReferences } from '../references/resolve';
import { requestBody } from '../settings/merge';
import { annotationOf, type Execution, tokenOf } from './execution';
import type { RunPass } from './run';

/** Sends the run with its token and records its id. Sending it again is safe, and is how a lost reply is recovered. */
export async function submit(pass: RunPass, workspace: Workspace, execution: Execution): Promise<Outcome | undefined> {
  const { spec, object, context } = pass;
  if (!spec.runNow && !spec.submit)
    return stalled('Rejected', 'There is nothing to run. Set spec.adopt.id, or delete this Run.');
  const body = requestBody(spec.runNow ?? spec.submit, spec.extraSettings);
  const resolved = refuseForgery(body) ?? refuseBadTasks(body) ?? resolveReferences(pass, body, workspace.pin);
  if (resolved.kind !== 'resolved') return resolved;
  const isStopping = spec.cancel === true || isDeleting(object);
  const unready = isStopping ? undefined : await awaitJobs(pass, body);
  if (unready) return unready;

  const mayBeRunning = pass.status.createRequestedAt !== undefined;
  const jobId = jobIdIn(resolved.body);
  // A token may count per job, and then the job's replacement would run a second time.
  if (mayBeRunning && execution.jobId !== undefined && execution.jobId !== jobId) {
    return lost(`Job ${execution.jobId} was replaced before it was known whether this run had started.`);
  }

  const annotations = annotationOf({ ...execution, workspace: workspace.pin, jobId });
  await context.writer.updateMetadata({ annotations, addFinalizer: isDeleting(object) ? undefined : FINALIZER });
  pass.record({ workspace: workspace.pin });
  await pass.saveIntent(waiting('Creating', 'Starting the run.'));

  const { runs } = workspace.api;
  const token = tokenOf(object, execution, spec.idempotencyKey);
  try {
    const id = await (spec.runNow ? runs.runNow(resolved.body, token) : runs.submit(resolved.body, token));
    pass.record({ id, url: jobId === undefined ? undefined : pageUrl(workspace.pin, 'jobs', jobId, 'runs', id) });
    pass.announce('Normal', 'Created', `Started run ${id}.`);
    return undefined;
  } catch (error) {
    if (isSpentToken(error))
      return lost(`This run was started before, and has since been deleted in Databricks: ${error.message}`);
    if (didNothing(error) && !mayBeRunning) pass.record({ createRequestedAt: undefined });
    throw error;
  }
}

export function lost(cause: string): Outcome {
  return {
    kind: 'finished',
    reason: 'Lost',
    message: `${cause} It is never started again: create a new Run for that.`,
  };
}

/** Databricks documents that this is an error, but not which. Any other wording stalls, and starts nothing either. */
function isSpentToken(error: unknown): error is DatabricksError {
  return (
    error instanceof DatabricksError &&
    !error.mayHaveActed &&
    /idempoten/i.test(error.message) &&
    /delet|not exist|no longer/i.test(error.message)
  );
}

function jobIdIn({ job_id: id }: JsonObject): string | undefined {
  return typeof id === 'string' || typeof id === 'number' ? String(id) : undefined;
}

/** A run keeps the settings that it starts with, so it must not overtake an edit to its Job. */
async function awaitJobs(pass: RunPass, body: JsonObject): Promise<Outcome | undefined> {
  const { environment, object, context, timings } = pass;
  for (const reference of referencesIn(body).filter(({ kind }) => kind === 'Job')) {
    const waitFor = (what: string, recheckMs?: number): Outcome =>
      waiting('WaitingForReference', `Waiting for ${nameOf(reference)} ${what}.`, recheckMs);
    const type = environment.references.typeOf(reference);
    const cached = environment.references.target(object, reference);
    if (!type || !cached || !isCurrent(cached)) {
      return waitFor(`to apply its present spec (${(cached && readyCondition(cached)?.reason) ?? 'new'})`);
    }
    // The edit may come later in the same apply, or not have reached the cache yet.
    const graceMs = pass.stopwatches.remaining('grace', timings.runGrace);
    if (graceMs > 0) return waiting('Pending', 'About to start.', graceMs);
    const live = await environment.manager.kube.get<DatabricksObject>(type, cached.metadata, {
      signal: context.signal,
      metadataOnly: true,
    });
    if (live?.metadata.uid !== cached.metadata.uid || live.metadata.generation !== cached.metadata.generation) {
      return waitFor('to apply its latest edit', timings.transitionPoll);
    }
  }
  return undefined;
}
