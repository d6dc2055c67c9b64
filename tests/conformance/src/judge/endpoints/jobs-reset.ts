import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob, job } from '../samples';

const call: Scene = {
  sdk: (id) => ['jobs.reset', { job_id: BigInt(id), new_settings: job(BigInt(ABSENT_ID)) }],
  client: (api, id) => api.jobs.reset(id, job(ABSENT_ID)),
};

export default {
  route: 'POST /api/2.2/jobs/reset',
  scenes: {
    'a job': { ...call, given: aJob },
    'an absent job': { ...call, given: () => ABSENT_ID, fails: ['InvalidParameterValue', 'notFound'] },
  },
} satisfies EndpointCase;
