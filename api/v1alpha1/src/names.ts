// This file imports nothing, so `@brickyard/api/names` gives names and limits without loading the schemas.

export const GROUP = 'databricks.brickyard.dev';
export const VERSION = 'v1alpha1';
export const API_VERSION = `${GROUP}/${VERSION}`;

export const FINALIZER = `${GROUP}/finalizer`;
export const READABLE_LABEL = `${GROUP}/readable`;
/** On a namespace, with the value "true": its objects may use the manager's own workspace. */
export const DEFAULT_WORKSPACE_LABEL = `${GROUP}/default-workspace`;
export const EXECUTION_ANNOTATION = `${GROUP}/execution`;
export const RECONCILE_AT_ANNOTATION = `${GROUP}/reconcile-at`;
export const HOLD_UNTIL_ANNOTATION = `${GROUP}/hold-until`;

/** The only ServiceAccount whose tokens the manager may request. */
export const FEDERATION_SERVICE_ACCOUNT = 'databricks';

/** What the ownership marks may name as their manager. */
export const INSTANCE_ID = /^[a-z0-9-]{1,63}$/;

export const RESERVED_TAG_PREFIX = 'brickyard_';
export const INSTANCE_TAG = `${RESERVED_TAG_PREFIX}instance`;
export const KEY_TAG = `${RESERVED_TAG_PREFIX}key`;
/** A scope has no tags, so a key with this prefix marks its owner. */
export const MARKER_KEY_PREFIX = 'brickyard.';

const MARK_TAGS = 2;
const MARKER_KEYS = 1;

// Databricks' own limits, less what the manager needs to mark the owner.
export const MAX_TASKS = 1000;
export const MAX_JOB_TAGS = 25 - MARK_TAGS;
export const MAX_CLUSTER_TAGS = 45 - MARK_TAGS;
export const MAX_PIPELINE_TAGS = 25 - MARK_TAGS;
export const MAX_WAREHOUSE_TAGS = 44 - MARK_TAGS;
export const MAX_SECRETS_PER_SCOPE = 1000 - MARKER_KEYS;

export interface Resource<Kind extends string = string> {
  readonly group: string;
  readonly version: string;
  readonly kind: Kind;
  readonly plural: string;
  readonly namespaced: boolean;
}

function namespacedResource<Kind extends string>(kind: Kind, plural: string): Resource<Kind> {
  return { group: GROUP, version: VERSION, kind, plural, namespaced: true };
}

export const jobResource = namespacedResource('Job', 'databricksjobs');
export const runResource = namespacedResource('Run', 'databricksruns');
export const clusterResource = namespacedResource('Cluster', 'databricksclusters');
export const secretScopeResource = namespacedResource('SecretScope', 'databrickssecretscopes');
export const workspaceItemResource = namespacedResource('WorkspaceItem', 'databricksworkspaceitems');
export const fileResource = namespacedResource('File', 'databricksfiles');
export const pipelineResource = namespacedResource('Pipeline', 'databrickspipelines');
export const sqlWarehouseResource = namespacedResource('SqlWarehouse', 'databrickssqlwarehouses');
export const workspaceResource = namespacedResource('Workspace', 'databricksworkspaces');
export const sharedWorkspaceResource: Resource<'SharedWorkspace'> = {
  ...namespacedResource('SharedWorkspace', 'databrickssharedworkspaces'),
  namespaced: false,
};

/** The kinds that live in a workspace. */
export const residentResources = [
  jobResource,
  runResource,
  clusterResource,
  secretScopeResource,
  workspaceItemResource,
  fileResource,
  pipelineResource,
  sqlWarehouseResource,
] as const;

export const resources: readonly Resource[] = [...residentResources, workspaceResource, sharedWorkspaceResource];
