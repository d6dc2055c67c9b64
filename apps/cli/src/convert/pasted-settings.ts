import { objectOf } from '@brickyard/controllers';
import { isObject, type JsonObject } from '@brickyard/databricks';
import { omit } from '../adoption/spots';

/** What a reply or the UI tells of a cluster besides its settings. */
const ABOUT_A_CLUSTER = [
  ...['assigned_principal', 'cluster_cores', 'cluster_log_status', 'cluster_memory_mb', 'cluster_source'],
  ...['creator_user_name', 'default_tags', 'disk_spec', 'driver', 'driver_healthy', 'driver_instance_source'],
  ...['effective_spark_version', 'executors', 'init_scripts_safe_mode', 'instance_source', 'jdbc_port'],
  ...['last_activity_time', 'last_restarted_time', 'last_state_loss_time', 'pinned_by_user_name', 'release_version'],
  ...['spark_context_id', 'spec', 'start_time', 'state', 'state_message', 'terminated_time', 'termination_reason'],
];

const ABOUT_A_WAREHOUSE = [
  'creator_name',
  'health',
  'jdbc_url',
  'num_active_sessions',
  'num_clusters',
  'odbc_params',
  'state',
];

/** The settings among what the UI shows or a read answers. A request's body comes back as it is. */
export const SETTINGS_IN = {
  // A reply has two of the settings beside its spec.
  pipeline: ({ spec, ...beside }: JsonObject): JsonObject =>
    isObject(spec) ? { ...spec, ...only(beside, ['run_as', 'parameters']) } : beside,
  cluster: (pasted: JsonObject): JsonObject => ({
    ...omit(pasted, ABOUT_A_CLUSTER),
    ...only(objectOf(pasted, 'spec'), ['apply_policy_default_values']),
  }),
  warehouse: (pasted: JsonObject): JsonObject => omit(pasted, ABOUT_A_WAREHOUSE),
};

function only(object: JsonObject, names: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([name]) => names.includes(name)));
}
