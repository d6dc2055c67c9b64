import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aRun } from '../samples';

const output: Scene = {
  sdk: (id) => ['jobs.get_run_output', { run_id: BigInt(id) }],
  client: (api, id) => api.runs.output(id),
};

const aTaskThat = (script) => async (workspace, clock) => {
  workspace.ui.scriptTask('*', script);
  const id = aRun(workspace);
  await clock.advance(60_000);
  return workspace.run(id).tasks[0].id;
};

export default {
  route: 'GET /api/2.2/jobs/runs/get-output',
  model: 'jobs.RunOutput',
  scenes: {
    'a result': { ...output, given: aTaskThat({ exitValue: '42' }), means: ({ notebook_output }) => notebook_output },
    'an error': { ...output, given: aTaskThat({ error: 'ValueError: no' }), means: ({ error }) => ({ error }) },
    'a whole run': { ...output, given: aRun, fails: ['InvalidParameterValue', 'rejected'] },
    'an absent run': { ...output, given: () => ABSENT_ID, fails: ['ResourceDoesNotExist', 'notFound'] },
  },
} satisfies EndpointCase;
