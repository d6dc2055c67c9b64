import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { type Checks, condition, refusal, refused, type Trial } from '../trial';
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

const ALL_FAILED = { rerun_all_failed_tasks: true, rerun_dependent_tasks: true };

/** Gives the id of the repair once the run is active again, so that cleaning up will find it so. */
async function repaired({ api, wait }: Trial, id: string, latestRepairId?: string) {
  const repairId = await api.runs.repair(id, ALL_FAILED, latestRepairId);
  await wait.until('the repair shows', async () => !isOver(await api.runs.get(id)));
  return repairId;
}

export const runs: Checks = {
  async 'starts one run for one token'(trial) {
    const { api, own, wire, observe } = trial;
    const [job_id, token] = [await own.job('runs', { tasks }), randomUUID()];
    const id = await own.run({ job_id }, token);
    assert.equal(await own.run({ job_id }, token), id);
    const run = await ended(trial, id);
    assert.deepEqual([run.phase, run.jobId, run.tasks.map(({ key }) => key)], ['Succeeded', job_id, ['check']]);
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

  async 'repairs a run, and again only with the id of the first repair'(trial) {
    const { api, own, wait, observe } = trial;
    const last = { ...condition('last'), depends_on: [{ task_key: 'doomed' }] };
    const parameters = [{ name: 'day', default: 'today' }];
    const job_id = await own.job('repairs', { tasks: [...tasks, doomedTask(trial), last], parameters });
    const id = await own.run({ job_id, job_parameters: { day: 'monday' } });
    await refused(api.runs.repair(id, ALL_FAILED), 'rejected', 'invalidState');
    const before = await ended(trial, id);
    assert.deepEqual((await api.runs.history(id))!.parameters, { day: 'monday' });

    const first = await api.runs.repair(id, ALL_FAILED);
    observe('repairLagMs', await wait.until('the repair shows', async () => !isOver(await api.runs.get(id))));
    const after = await ended(trial, id);
    const rerun = after.tasks.filter(({ runId }) => !before.tasks.some((task) => task.runId === runId));
    assert.deepEqual(rerun.map(({ key }) => key).sort(), ['doomed', 'last']);

    await refused(api.runs.repair(id, ALL_FAILED), 'rejected', 'invalidState');
    const second = await repaired(trial, id, first);
    const { repairs } = (await api.runs.history(id))!;
    assert.deepEqual(
      repairs.map((repair) => repair.id),
      [first, second],
    );
  },

  async 'repairs a run of one task or a submitted one, or says that it cannot'(trial) {
    const { own, observe } = trial;
    const isRepairable = async (id) => {
      await ended(trial, id);
      return !(await refusal(repaired(trial, id), 'rejected', 'invalidState'));
    };
    const job_id = await own.job('single', { tasks: [doomedTask(trial)] });
    observe('repairsSingleTask', await isRepairable(await own.run({ job_id })));
    observe('repairsSubmittedRuns', await isRepairable(await own.run({ tasks: [...tasks, doomedTask(trial)] })));
  },

  async 'reads the iterations of a loop, and the run that a task started'(trial) {
    const { api, own } = trial;
    const child = await own.job('child', { tasks });
    const loop = { task_key: 'loop', for_each_task: { inputs: '[1, 2]', task: doomedTask(trial) } };
    const job_id = await own.job('parent', { tasks: [loop, { task_key: 'call', run_job_task: { job_id: child } }] });
    const run = await ended(trial, await own.run({ job_id }));
    const runIdOf = (wanted) => run.tasks.find(({ key }) => key === wanted)!.runId;

    const { childRunId } = await api.runs.output(runIdOf('call'));
    assert.equal((await api.runs.get(childRunId!))?.jobId, child);
    await own.deleteRun(childRunId!);
    const iterations = await api.runs.iterations(runIdOf('loop'));
    assert.equal(iterations.length, 2);
    assert((await api.runs.output(iterations[0]!.runId)).error, 'The iteration has no error text');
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
    const probe = await own.job('probe', { tasks });
    await own.deleteJob(probe);
    // Such a run could be neither watched nor cancelled.
    if (await refusal(api.jobs.get(probe), 'forbidden')) return { skipped: 'a deleted job is forbidden to us' };

    const job_id = await own.job('deleted', { tasks: [doomedTask(trial)] });
    const id = await own.run({ job_id });
    await own.deleteJob(job_id);
    const within = async (holds) => (await wait.upTo(MINUTE, async () => holds(await api.runs.get(id)))) !== undefined;
    observe('deletingJobStopsRuns', await within(isOver));
    await api.runs.cancel(id);
    await ended(trial, id);
    observe('deletingJobDeletesRuns', await within((run) => !run));
    return undefined;
  },
};
