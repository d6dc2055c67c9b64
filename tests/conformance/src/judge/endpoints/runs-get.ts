import assert from 'node:assert/strict';
import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aRun, job, tasks } from '../samples';

const get: Scene = { sdk: (id) => ['jobs.get_run', { run_id: BigInt(id) }], client: (api, id) => api.runs.get(id) };

const reads = (phase) => (run) => ({
  phase,
  id: run.run_id,
  jobId: run.job_id,
  tasks: run.tasks.map(({ task_key, run_id }) => ({ key: task_key, runId: run_id })),
});

export default {
  route: 'GET /api/2.2/jobs/runs/get',
  model: 'jobs.Run',
  scenes: {
    'a pending run': { ...get, given: aRun, means: reads('Pending') },
    'a queued run': {
      ...get,
      given: (workspace) => workspace.ui.runJob(workspace.run(aRun(workspace))!.jobId!),
      means: reads('Queued'),
    },
    'a run that failed on its cluster': {
      ...get,
      async given({ ui }, clock) {
        ui.scriptTask('load', { outcome: 'failure' });
        const id = ui.runJob(ui.createJob(job(ABSENT_ID)));
        await clock.advance(60_000);
        return id;
      },
      means: ({ status, tasks: attempts }) => ({
        phase: 'Failed',
        code: status.termination_details.code,
        tasks: [...new Map(attempts.map(({ task_key, run_id }) => [task_key, { runId: run_id }])).values()],
      }),
    },
    'two pages of tasks': {
      ...get,
      async given({ ui }, clock) {
        const id = ui.runJob(ui.createJob({ tasks: tasks(101) }));
        await clock.advance(60_000);
        return id;
      },
      means(run) {
        assert.equal(run.tasks.length, 101);
        return reads('Succeeded')(run);
      },
    },
    'an absent run': { ...get, given: () => ABSENT_ID, fails: ['ResourceDoesNotExist', 'absorbed'] },
  },
} satisfies EndpointCase;
