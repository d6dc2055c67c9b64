import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { type Checks, condition, refused, type Trial } from '../trial';
import { COMPUTE_MS, isOver, MINUTE } from '../waiting';

const tasks = [condition('check')];

/** Waits minutes for its cluster and then fails, since its file does not exist. So no code has to be uploaded. */
const doomedTask = ({ own, machine }: Trial) => ({
  task_key: 'doomed',
  new_cluster: machine,
  spark_python_task: { python_file: `/Workspace/${own.name('absent')}.py` },
});

async function ended({ api, wait }: Trial, id: string) {
  await wait.until('the run has ended', async () => isOver(await api.runs.get(id)), COMPUTE_MS);
  return (await api.runs.get(id))!;
}

export const runs: Checks = {
  async 'starts one run for one token'(trial) {
    const { api, own, wire, observe } = trial;
    const [job_id, token] = [await own.job('runs', { tasks }), randomUUID()];
    const id = await own.run({ job_id }, token);
    assert.equal(await own.run({ job_id }, token), id);
    const run = await ended(trial, id);
    assert.deepEqual([run.phase, run.jobId, run.tasks.map(({ key }) => key)], ['Succeeded', job_id, ['check']]);
    observe('legacyRunState', 'state' in (await wire.watch(() => api.runs.get(id))).body);
    const cancel = await wire.watch(() => api.runs.cancel(id));
    observe('cancellingFinishedRun', cancel.status === 200 ? 'ok' : 'invalidState');

    const sameRun = (await own.run({ job_id: await own.job('other', { tasks }) }, token)) === id;
    // It takes a second principal to tell the two apart.
    observe('idempotencyScope', sameRun ? 'workspace or caller' : 'job');

    await own.deleteRun(id);
    assert.equal(await api.runs.get(id), undefined);
    const { status, code, message } = await refused(
      own.run({ job_id }, token),
      'rejected',
      'invalidState',
      'alreadyExists',
    );
    observe('deletedRunTokenError', { status, code, message });
  },

  async 'lists the recent runs, and takes a skipped one for a failure'(trial) {
    const { api, own, wait, wire, observe } = trial;
    const job_id = await own.job('skips', { tasks, max_concurrent_runs: 0, queue: { enabled: false } });
    const ids: string[] = [];
    while (ids.length < 3) ids.push(await own.run({ job_id }));
    for (const id of ids) assert.equal((await ended(trial, id)).phase, 'Failed');
    await wait.until('the runs are listed', async () => (await api.runs.recent(job_id, 5)).length === 3);

    const { result, body } = await wire.watch(() => api.runs.recent(job_id, 2));
    assert.equal(result.filter(({ id }) => ids.includes(id)).length, 2);
    observe('shortRunPages', (body.runs?.length ?? 0) < 2);
    if (body.runs?.[0].state) observe('skippedRunHasResultState', 'result_state' in body.runs[0].state);
  },

  async 'says why a submitted run failed'(trial) {
    const { api, own, wire, observe } = trial;
    const id = await own.run({ tasks: [{ ...doomedTask(trial), max_retries: 1 }] });
    const run = await ended(trial, id);
    assert.deepEqual([run.phase, run.tasks.length], ['Failed', 1]);
    assert((await api.runs.output(run.tasks[0]!.runId)).error, 'The task has no error text');
    observe('submitRetriesTasks', (await wire.watch(() => api.runs.get(id))).body.tasks.length > 1);
  },

  async 'cancels a run, and every run of a job'(trial) {
    const { api, own } = trial;
    const job_id = await own.job('cancels', { tasks: [doomedTask(trial)] });
    for (const cancel of [(id) => api.runs.cancel(id), () => api.runs.cancelAll(job_id)]) {
      const id = await own.run({ job_id });
      await cancel(id);
      assert.equal((await ended(trial, id)).phase, 'Cancelled');
    }
  },

  async 'restarts a continuous job'(trial) {
    const { api, own, wait, wire, observe } = trial;
    const settings = { name: own.name('continuous'), tasks: [doomedTask(trial)] };
    const jobId = await own.job('continuous', settings);
    await own.runContinuously(jobId, settings);
    const active = async () => (await api.runs.active(jobId)).map(({ id }) => id);
    await wait.until('Databricks has started it', async () => (await active()).length > 0, COMPUTE_MS);
    const [first] = await active();

    const { body } = await wire.watch(() => api.runs.restartContinuous(jobId, randomUUID()));
    observe('continuousRestartReply', body?.run_id ? 'runId' : 'empty');
    assert.equal((await ended(trial, first!)).phase, 'Cancelled');
    await wait.until('another run is under way', async () => (await active()).some((id) => id !== first));
  },

  async 'can end a run whose job has been deleted'(trial) {
    const { api, own, wait, observe } = trial;
    const job_id = await own.job('deleted', { tasks: [doomedTask(trial)] });
    const id = await own.run({ job_id });
    await api.jobs.delete(job_id);
    const within = async (holds) => (await wait.upTo(MINUTE, async () => holds(await api.runs.get(id)))) !== undefined;
    observe('deletingJobStopsRuns', await within(isOver));
    await api.runs.cancel(id);
    await ended(trial, id);
    observe('deletingJobDeletesRuns', await within((run) => !run));
  },
};
