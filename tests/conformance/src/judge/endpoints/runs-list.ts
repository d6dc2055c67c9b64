import assert from 'node:assert/strict';
import { collect } from '../../collect';
import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob, aRun } from '../samples';

const call: Scene = {
  sdk: (id) => ['jobs.list_runs', { job_id: BigInt(id), limit: 24 }],
  client: (api, id) => api.runs.recent(id, 100),
};

export default {
  route: 'GET /api/2.2/jobs/runs/list',
  model: 'jobs.ListRunsResponse',
  scenes: {
    'two pages': {
      ...call,
      given: async (workspace, clock) => {
        const id = aJob(workspace);
        for (let count = 0; count < 30; count++) {
          workspace.ui.runJob(id);
          await clock.advance(60_000);
        }
        return id;
      },
      means(runs) {
        assert.equal(runs.length, 30);
        return runs.map(({ run_id, start_time }) => ({ id: run_id, startedAt: start_time }));
      },
    },
    'the active ones': {
      given: (workspace) => workspace.run(aRun(workspace)).jobId,
      sdk: (id) => ['jobs.list_runs', { job_id: BigInt(id), active_only: true, limit: 24 }],
      client: (api, id) => api.runs.active(id),
      means: ([{ run_id }]) => [{ id: run_id }],
    },
    "the whole workspace's, with their tasks": {
      given: (workspace) => aRun(workspace),
      sdk: () => ['jobs.list_runs', { active_only: true, expand_tasks: true, start_time_from: 1, limit: 24 }],
      client: (api) => collect(api.runs.list({ activeOnly: true, expandTasks: true, startedSince: 1 })),
      means: ([{ run_id, tasks }]) => [{ id: run_id, tasks: tasks.map(({ task_key }) => ({ key: task_key })) }],
    },
    'an absent job': { ...call, given: () => ABSENT_ID, fails: ['InvalidParameterValue', 'notFound'] },
  },
} satisfies EndpointCase;
