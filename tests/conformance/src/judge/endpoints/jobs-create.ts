import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, job, task } from '../samples';

const create: Scene = {
  sdk: () => ['jobs.create', job(BigInt(ABSENT_ID))],
  client: (api) => api.jobs.create(job(ABSENT_ID)),
  means: ({ job_id }) => job_id,
};

export default {
  route: 'POST /api/2.2/jobs/create',
  model: 'jobs.CreateResponse',
  scenes: {
    'a job': create,
    'after a 429': {
      ...create,
      auth: 'pat',
      given: ({ faults }) => faults.once('POST /api/2.2/jobs/create', { kind: 'throttle', retryAfterSeconds: 1 }),
    },
    'after a 503': {
      ...create,
      auth: 'pat',
      given: ({ faults }) =>
        faults.once('POST /api/2.2/jobs/create', { kind: 'error', status: 503, afterActing: true }),
      client: (api) => api.jobs.create(job(ABSENT_ID)).catch(({ mayHaveActed }) => ({ mayHaveActed })),
      means: () => ({ mayHaveActed: true }),
      differences: [
        {
          what: 'A create is not sent again after a 503',
          why: 'the first may have worked, and the repeat would make a second job',
          rewrite: (requests) => requests.slice(0, -1),
        },
      ],
    },
    'over the hourly limit': {
      ...create,
      given: ({ quotas }) => (quotas.jobsPerHour = 0),
      fails: ['InvalidState', 'quota'],
      means: undefined,
    },
    'a key used twice': {
      sdk: () => ['jobs.create', { tasks: [task('a'), task('a')] }],
      client: (api) => api.jobs.create({ tasks: [task('a'), task('a')] }),
      fails: ['InvalidParameterValue', 'rejected'],
    },
  },
} satisfies EndpointCase;
