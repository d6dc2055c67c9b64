import type { TaskStatus } from '@brickyard/api';
import { type Databricks, DatabricksError, type RunOutput, type TaskRun } from '@brickyard/databricks';
import { isRefusal } from '../lifecycle/failure';
import { prefixOf, printable } from '../text';
import type { RunPass } from './run';

const MOST_TASKS = 100;
const MAX_ERROR_LENGTH = 1000;
const MAX_OUTPUT_LENGTH = 4096;
/** Passes that may fail on a task's output before the run is reported without it. */
const OUTPUT_ATTEMPTS = 3;

/** Only a task's own output says why it failed, so that is read, once for each attempt that has ended. */
export async function taskStatuses(pass: RunPass, api: Databricks, tasks: readonly TaskRun[]): Promise<TaskStatus[]> {
  const earlier = new Map(pass.status.tasks?.map((task) => [task.runId, task]));
  const statuses: TaskStatus[] = [];
  for (const task of mostTelling(tasks, pass.spec.captureOutput === true)) {
    const status: TaskStatus = { key: task.key, phase: task.skipped ? 'Skipped' : task.phase, runId: task.runId };
    const known = earlier.get(task.runId);
    if (status.phase === 'Failed') {
      const error = known?.error ?? (await readOutput(pass, api, task))?.error ?? task.message ?? task.code ?? '';
      statuses.push({ ...status, error: printable(error, MAX_ERROR_LENGTH) });
    } else if (status.phase === 'Succeeded' && task.isNotebook && pass.spec.captureOutput) {
      statuses.push(known?.output === undefined ? { ...status, ...capped(await readOutput(pass, api, task)) } : known);
    } else {
      statuses.push(status);
    }
  }
  return statuses;
}

/** By key, since Databricks' order can change from one read to the next. */
function mostTelling(tasks: readonly TaskRun[], wantsOutput: boolean): TaskRun[] {
  const rank = ({ phase, skipped, isNotebook }: TaskRun): number => {
    if (phase === 'Failed' && !skipped) return 0;
    if (phase === 'Running') return 1;
    return phase === 'Succeeded' && isNotebook && wantsOutput ? 2 : 3;
  };
  const byKey = (a: TaskRun, b: TaskRun): number => (a.key < b.key ? -1 : 1);
  return tasks
    .toSorted((a, b) => rank(a) - rank(b) || byKey(a, b))
    .slice(0, MOST_TASKS)
    .sort(byKey);
}

async function readOutput({ context }: RunPass, api: Databricks, task: TaskRun): Promise<RunOutput | undefined> {
  try {
    return await api.runs.output(task.runId);
  } catch (error) {
    const givesUp = isRefusal(error) || context.failures >= OUTPUT_ATTEMPTS;
    if (!(error instanceof DatabricksError) || !givesUp) throw error;
    context.log.warn({ task: task.key }, `Could not read the task's output: ${error.message}`);
    return undefined;
  }
}

function capped(output: RunOutput | undefined): Pick<TaskStatus, 'output' | 'outputTruncated'> {
  const result = output?.result ?? '';
  const isCut = !output || output.truncated || result.length > MAX_OUTPUT_LENGTH;
  return { output: prefixOf(result, MAX_OUTPUT_LENGTH), outputTruncated: isCut || undefined };
}
