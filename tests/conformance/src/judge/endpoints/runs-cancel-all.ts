import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob } from '../samples';

const call: Scene = {
  sdk: (id) => ['jobs.cancel_all_runs', { job_id: BigInt(id) }],
  client: (api, id) => api.runs.cancelAll(id),
};

export default {
  route: 'POST /api/2.2/jobs/runs/cancel-all',
  scenes: {
    'a job': { ...call, given: aJob },
    'an absent job': { ...call, given: () => ABSENT_ID, fails: ['InvalidParameterValue', 'absorbed'] },
  },
} satisfies EndpointCase;
