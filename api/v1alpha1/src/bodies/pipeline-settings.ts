import { z } from 'zod';
import { MAX_PIPELINE_TAGS } from '../names';
import { fields, flag, freeForm, int32, list, refused, text, textList, textMap } from '../schema/fields';
import { clusterFields } from './cluster-settings';
import { library } from './library';
import { withReferenceRules } from './references';
import { tagsBesideMarks } from './reserved';
import { principal } from './workflow';

/** The API server needs a bound to price the rules on each cluster. */
const MAX_CLUSTERS = 100;

const pipelineCluster = withReferenceRules(
  fields({
    label: text('What it is for: default, updates or maintenance.'),
    autoscale: clusterFields.shape.autoscale
      .unwrap()
      .extend({ mode: text('How it scales, such as ENHANCED or LEGACY.').optional() })
      .describe('Let the number of workers follow the load.'),
  }).extend(
    clusterFields.pick({
      apply_policy_default_values: true,
      aws_attributes: true,
      azure_attributes: true,
      cluster_log_conf: true,
      custom_tags: true,
      driver_instance_pool_id: true,
      driver_instance_pool_ref: true,
      driver_node_type_id: true,
      enable_local_disk_encryption: true,
      gcp_attributes: true,
      init_scripts: true,
      instance_pool_id: true,
      instance_pool_ref: true,
      node_type_id: true,
      num_workers: true,
      policy_id: true,
      policy_ref: true,
      spark_conf: true,
      spark_env_vars: true,
      ssh_public_keys: true,
    }).shape,
  ),
);

const workspacePath = fields({ path: text('Its absolute workspace path.') });

const pipelineLibrary = fields({
  file: workspacePath.describe('A source file.'),
  glob: fields({ include: text('A file, or a folder followed by /**.') }).describe('Source files by pattern.'),
  notebook: workspacePath.describe('A source notebook.'),
}).extend(library.pick({ jar: true, maven: true, whl: true }).shape);

const notification = fields({
  alerts: textList('When, such as on-update-success, on-update-failure, on-update-fatal-failure or on-flow-failure.'),
  email_recipients: textList('Who is told.'),
});

const weekday = z.enum(['MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY']);

/** The fields whose rules hold in extraSettings too. */
export const guardedPipelineFields = {
  dry_run: refused(z.boolean(), 'a dry run makes no pipeline; to write nothing, use spec.mode: Observe'),
  id: refused(z.string(), 'Databricks chooses the id; to manage a pipeline that exists, use spec.adopt.id'),
  tags: tagsBesideMarks(MAX_PIPELINE_TAGS, 'Tags for the pipeline and its clusters.'),
};

export const pipelineSettings = fields({
  ...guardedPipelineFields,
  allow_duplicate_names: flag('Accept a name that another pipeline has.'),
  budget_policy_id: text('The budget policy that serverless costs are booked under.'),
  catalog: text('The Unity Catalog catalog to publish to. A pipeline cannot switch between this and storage.'),
  channel: text('The release of the runtime, such as CURRENT or PREVIEW.'),
  clusters: list(pipelineCluster, 'The compute of a pipeline that is not serverless.').max(MAX_CLUSTERS),
  configuration: textMap('Spark properties, and values for the code to read. Quote numbers and booleans.'),
  continuous: flag('Keep processing new data, instead of stopping after each update.'),
  data_sampling: flag('Shown in the JSON of the UI, and not documented by Databricks. It can be left out.'),
  deployment: fields({
    deployment_id: text("The deployment's id."),
    kind: text('Such as BUNDLE.'),
    metadata_file_path: text("The file of the deployment's metadata."),
    version_id: text("The deployment's version."),
  }).describe("Says that one of Databricks' own tools deployed the pipeline. Leave it out."),
  development: flag('Keep the cluster between updates, and do not retry.'),
  edition: text('The set of features that is billed, such as CORE, PRO or ADVANCED.'),
  environment: fields({
    dependencies: textList('Python dependencies, each like a line of requirements.txt.'),
    environment_version: text('The serverless environment version, quoted: "4".'),
  }).describe('What is installed for the code.'),
  event_log: fields({
    catalog: text("Its catalog. Absent: the pipeline's."),
    name: text('Its name.'),
    schema: text("Its schema. Absent: the pipeline's."),
  }).describe('A table to publish the event log as.'),
  filters: fields({ exclude: textList('Paths to leave out.'), include: textList('Paths to take.') }).describe(
    'Limits which packages become part of the pipeline.',
  ),
  gateway_definition: freeForm('Makes it an ingestion gateway. Unchecked. Its connection and storage cannot change.'),
  ingestion_definition: freeForm('Makes it ingest through a connector. Unchecked. Its connection cannot change.'),
  libraries: list(pipelineLibrary, 'The code that defines its tables.'),
  name: text('The name shown in Databricks. Absent: namespace/name of this object.'),
  notifications: list(notification, 'Emails about updates and flows.'),
  parameters: textMap("Default values of the pipeline's parameters."),
  photon: flag('Run on the Photon engine.'),
  pipeline_type: text('Such as WORKSPACE. Databricks works it out, so it can be left out.'),
  restart_window: fields({
    days_of_week: list(weekday, 'On which days. Absent: all.'),
    start_hour: int32('The hour at which the window opens, 0 to 23.'),
    time_zone_id: text('Its time zone. Absent: UTC.'),
  }).describe('When Databricks may restart a continuous pipeline.'),
  root_path: text('The workspace folder that Python imports start from.'),
  run_as: fields(principal)
    .omit({ group_name: true })
    .describe('Whose rights updates run with. Once set, Databricks lets it be changed but not removed.'),
  schema: text('The schema that tables go to, unless they name another.'),
  serverless: flag('Run on serverless compute.'),
  serverless_compute_id: text('The serverless compute to run on.'),
  storage: text('Without a catalog, the folder for tables and checkpoints. Databricks cannot change it later.'),
  target: text('Deprecated: use schema.'),
  trigger: fields({
    cron: fields({
      quartz_cron_schedule: text('A Quartz expression, seconds first: 0 0 3 * * ?'),
      timezone_id: text('Its time zone, such as UTC or Europe/Paris.'),
    }).describe('Update on a schedule.'),
    manual: fields({}).describe('Update only when asked.'),
  }).describe('Deprecated: use continuous, or a Job with a pipeline_task.'),
  usage_policy_id: text('The usage policy that costs are booked under.'),
});
