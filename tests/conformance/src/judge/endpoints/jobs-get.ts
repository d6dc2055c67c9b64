import assert from 'node:assert/strict';
import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob, job, tasks } from '../samples';

const get: Scene = { sdk: (id) => ['jobs.get', { job_id: BigInt(id) }], client: (api, id) => api.jobs.get(id) };

export default {
  route: 'GET /api/2.2/jobs/get',
  model: 'jobs.Job',
  scenes: {
    'a job': {
      ...get,
      given: ({ ui }) => ui.createJob(job(ABSENT_ID)),
      means: ({ job_id, created_time, settings }) => ({ id: job_id, createdAt: created_time, settings }),
    },
    'three pages of tasks': {
      ...get,
      given: ({ ui }) => ui.createJob({ tasks: tasks(201) }),
      means({ settings }) {
        assert.equal(settings.tasks.length, 201);
        return { settings };
      },
    },
    'an absent job': { ...get, given: () => ABSENT_ID, fails: ['ResourceDoesNotExist', 'absorbed'] },
    'a job that we may not see': {
      ...get,
      given(workspace) {
        const id = aJob(workspace);
        workspace.auth.denyJob(id);
        return id;
      },
      fails: ['PermissionDenied', 'forbidden'],
    },
  },
} satisfies EndpointCase;
