import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aRun } from '../samples';

const call: Scene = {
  sdk: (id) => ['jobs.cancel_run', { run_id: BigInt(id) }],
  client: (api, id) => api.runs.cancel(id),
};

export default {
  route: 'POST /api/2.2/jobs/runs/cancel',
  scenes: {
    'a run': { ...call, given: aRun },
    'an absent run': { ...call, given: () => ABSENT_ID, fails: ['InvalidParameterValue', 'absorbed'] },
  },
} satisfies EndpointCase;
