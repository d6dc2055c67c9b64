import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob, task } from '../samples';

const call: Scene = {
  sdk: (id) => ['jobs.run_now', { job_id: BigInt(id), only: ['load'], idempotency_token: 'once' }],
  client: (api, id) => api.runs.runNow({ job_id: id, only: ['load'] }, 'once'),
};

const restart: Scene = {
  async given({ ui }, clock) {
    const id = ui.createJob({ tasks: [task('load')], continuous: {} });
    await clock.advance(60_000);
    return id;
  },
  sdk: (id) => ['jobs.run_now', { job_id: BigInt(id), idempotency_token: 'once' }],
  client: (api, id) => api.runs.restartContinuous(id, 'once'),
};

export default {
  route: 'POST /api/2.2/jobs/run-now',
  model: 'jobs.RunNowResponse',
  scenes: {
    'a job': { ...call, given: aJob, means: ({ run_id }) => run_id },
    'a continuous job': restart,
    'an absent job': { ...call, given: () => ABSENT_ID, fails: ['InvalidParameterValue', 'notFound'] },
  },
} satisfies EndpointCase;
