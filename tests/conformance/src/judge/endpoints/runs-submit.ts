import type { EndpointCase, Scene } from '../case';
import { cluster, task } from '../samples';

const call: Scene = {
  sdk: (request) => ['jobs.submit', { ...request, idempotency_token: 'once' }],
  client: (api, request) => api.runs.submit(request, 'once'),
};

export default {
  route: 'POST /api/2.2/jobs/runs/submit',
  model: 'jobs.SubmitRunResponse',
  scenes: {
    'a run': {
      ...call,
      given: () => ({ run_name: 'ad hoc', tasks: [{ ...task('load'), new_cluster: cluster }] }),
      means: ({ run_id }) => run_id,
    },
    'a key used twice': {
      ...call,
      given: () => ({ tasks: [task('a'), task('a')] }),
      fails: ['InvalidParameterValue', 'rejected'],
    },
  },
} satisfies EndpointCase;
