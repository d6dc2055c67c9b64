import assert from 'node:assert/strict';
import { collect } from '../../collect';
import type { EndpointCase, Scene } from '../case';
import { aJob } from '../samples';

const list: Scene = {
  sdk: () => ['jobs.list', { limit: 100 }],
  client: (api) => collect(api.jobs.list()),
  means(jobs, ids = []) {
    assert.deepEqual(jobs.map(({ job_id }) => job_id).sort(), ids.toSorted());
    return jobs.map(({ job_id, settings }) => ({ id: job_id, settings }));
  },
};

const badToken = (reply, exception): Scene => ({
  ...list,
  auth: 'pat',
  wrongCredential: true,
  given: ({ switches }) => (switches.badTokenReply = reply),
  fails: [exception, 'unauthenticated'],
  means: undefined,
});

export default {
  route: 'GET /api/2.2/jobs/list',
  model: 'jobs.ListJobsResponse',
  scenes: {
    'no jobs': list,
    'three pages': { ...list, given: (workspace) => Array.from({ length: 201 }, () => aJob(workspace)) },
    'with tasks': {
      ...list,
      given: (workspace) => [aJob(workspace)],
      sdk: () => ['jobs.list', { limit: 100, expand_tasks: true }],
      client: (api) => collect(api.jobs.list({ expandTasks: true })),
    },
    'by name': {
      ...list,
      given: (workspace) => [workspace.ui.createJob({ name: 'a & ü' }), aJob(workspace)].slice(0, 1),
      sdk: () => ['jobs.list', { limit: 100, name: 'a & ü' }],
      client: (api) => collect(api.jobs.list({ name: 'a & ü' })),
    },
    'a bad token, as 403': badToken('json403', 'PermissionDenied'),
    'a bad token, as a page': badToken('html403', 'PermissionDenied'),
    'a bad token, as 401': badToken('json401', 'Unauthenticated'),
  },
} satisfies EndpointCase;
