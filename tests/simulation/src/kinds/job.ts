import { jobResource } from '@brickyard/api';
import { aNotebookTask } from '@brickyard/test-kit';
import { INSTANCE, NAMESPACE } from '../world/ledger';
import { compare, type Kind, marksInTags, otherName, referencesOf, sometimes, tagsWith } from './kind';

const BAD_CRON = 'at dawn';

const editing = (change) => (workspace, id) => (workspace.ui.editJob(id, change), ['settings']);

/** The fields that any spec or edit here touches. */
const essenceOf = ({ name, description, schedule, tags, tasks }, idOf) => ({
  name,
  description,
  schedule: schedule?.quartz_cron_expression,
  tags: Object.entries(tags ?? {}).sort(),
  tasks: tasks
    .map((task) => [
      task.task_key,
      task.existing_cluster_id ?? idOf('Cluster', task.existing_cluster_ref),
      task.run_job_task?.job_id ?? idOf('Job', task.run_job_task?.job_ref),
    ])
    .sort(),
});

export const job: Kind = {
  type: jobResource,
  variants: {
    revision: sometimes(70, 1, 2, 3),
    renamed: sometimes(20, true),
    schedule: sometimes(20, '0 0 3 * * ?', '0 0 4 * * ?', BAD_CRON),
    cluster: sometimes(20, 'a', 'b'),
    runsOtherJob: sometimes(15, true),
  },
  spec: ({ revision, renamed, schedule, cluster, runsOtherJob }, slot) => ({
    settings: {
      name: renamed && `renamed ${slot.name}`,
      description: revision && `revision ${revision}`,
      schedule: schedule && { quartz_cron_expression: schedule, timezone_id: 'UTC' },
      tags: { object: slot.name },
      tasks: [
        aNotebookTask('main', { existing_cluster_ref: cluster && { name: cluster } }),
        ...(runsOtherJob ? [{ task_key: 'child', run_job_task: { job_ref: { name: otherName(slot) } } }] : []),
      ],
    },
  }),
  // Two jobs that run each other would never end.
  prepare: ({ workspace }) => workspace.ui.scriptTask('child', { outcome: 'success' }),

  operations: /^jobs\/(create|get|reset|update|delete|runs\/cancel-all)$/,
  creates: ['jobs/create'],
  read: 'jobs/get',
  idField: 'job_id',
  nameInCreate: (body) => body.tags.object,
  partsIn: (operation) => (operation.includes('runs') ? [] : ['settings']),

  ids: (workspace) => workspace.jobIds(),
  view: (workspace, id) => workspace.job(id),
  marksOf: ({ settings }) => marksInTags(settings.tags),
  listLagMs: ({ workspace }) => workspace.switches.jobListLagMs,

  edits: {
    describe: editing({ description: 'edited by hand' }),
    rename: editing({ name: 'renamed by hand' }),
    'add a task': editing(({ tasks }) => void tasks.push(aNotebookTask(`extra${tasks.length}`))),
    schedule: editing({ schedule: { quartz_cron_expression: '0 0 5 * * ?', timezone_id: 'UTC' } }),
  },
  remove: (workspace, id) => workspace.ui.deleteJob(id),
  createForeign: (workspace, { name }, marks) =>
    workspace.ui.createJob({ name: `${NAMESPACE}/${name}`, tags: tagsWith(marks), tasks: [aNotebookTask('theirs')] }),
  clone: (workspace, id, by) => workspace.ui.cloneJob(id, { by }),
  setMarks: (workspace, id, marks) =>
    editing((settings) => void (settings.tags = tagsWith(marks, settings.tags)))(workspace, id),

  grounds: {
    Rejected: (world, _slot, object) =>
      object.spec.settings.schedule?.quartz_cron_expression === BAD_CRON ||
      (world.workspace.switches.saveChecksReferences &&
        referencesOf(object).some(([kind, name]) => !world.bound(world.slot(kind, name))?.live)),
  },
  differences(world, slot, { spec: { settings } }, view) {
    const idOf = (kind, reference) => reference && world.object(world.slot(kind, reference.name))?.status.id;
    const tags = tagsWith({ instance: INSTANCE, key: slot.ownerKey }, settings.tags);
    const wanted = essenceOf({ name: `${NAMESPACE}/${slot.name}`, ...settings, tags }, idOf);
    return compare('settings', wanted, essenceOf(view.settings, idOf));
  },
};
