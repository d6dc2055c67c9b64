import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob } from '../samples';

const call: Scene = {
  sdk: (id) => ['jobs.delete', { job_id: BigInt(id) }],
  client: (api, id) => api.jobs.delete(id),
};

export default {
  route: 'POST /api/2.2/jobs/delete',
  scenes: {
    'a job': { ...call, given: aJob },
    'an absent job': { ...call, given: () => ABSENT_ID, fails: ['InvalidParameterValue', 'absorbed'] },
  },
} satisfies EndpointCase;
