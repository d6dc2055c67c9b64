import { fields, list, text, textList } from '../schema/fields';
import { withRules } from '../schema/rules';
import { idempotencyToken } from './reserved';
import { jobInvocation, namesOneJob } from './run-parameters';
import { submittedTasks } from './task';
import { principal, scheduling, workflowFields } from './workflow';

export const runNow = withRules(
  fields({
    ...jobInvocation,
    ...scheduling,
    idempotency_token: idempotencyToken,
    only: textList('Run just the tasks with these keys.'),
  }),
  namesOneJob,
);

const grant = fields({
  ...principal,
  permission_level: text('Such as CAN_VIEW, CAN_MANAGE_RUN, CAN_MANAGE or IS_OWNER.'),
});

export const submit = fields({
  ...workflowFields,
  access_control_list: list(grant, 'Who may see or manage the run.'),
  idempotency_token: idempotencyToken,
  run_name: text('The name shown in Databricks.'),
  tasks: submittedTasks,
});
