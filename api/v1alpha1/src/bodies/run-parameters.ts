import { fields, flag, int64Id, textList, textMap } from '../schema/fields';
import { exactlyOneOf } from '../schema/rules';
import { reference } from './references';

export const pipelineRefresh = {
  full_refresh: flag('Rebuild every table from scratch.'),
  full_refresh_selection: textList('Tables to rebuild from scratch.'),
  refresh_flow_selection: textList('Flows to refresh.'),
  refresh_selection: textList('Tables to refresh.'),
  reset_checkpoint_selection: textList('Streaming flows that forget their checkpoints.'),
};

/** Which job to run and with what: common to jobs/run-now and run_job_task. */
export const jobInvocation = {
  dbt_commands: textList('Commands for dbt tasks. Prefer job_parameters.'),
  jar_params: textList('Arguments for JAR tasks. Prefer job_parameters.'),
  job_id: int64Id('The job to run.'),
  job_parameters: textMap("Values for the job's parameters."),
  job_ref: reference('Job', 'job_id'),
  notebook_params: textMap('Widget values for notebook tasks. Prefer job_parameters.'),
  pipeline_params: fields(pipelineRefresh).describe('What pipeline tasks refresh.'),
  python_named_params: textMap('Named arguments for wheel tasks. Prefer job_parameters.'),
  python_params: textList('Arguments for Python tasks. Prefer job_parameters.'),
  spark_submit_params: textList('Arguments for spark-submit tasks. Prefer job_parameters.'),
  sql_params: textMap('Values for SQL tasks. Prefer job_parameters.'),
};

export const namesOneJob = exactlyOneOf('job_id', 'job_ref');
