export type Cloud = 'aws' | 'azure' | 'gcp';

export interface Timings {
  runPendingMs: number;
  taskMs: number;
  /** From a cancel until the run has stopped. */
  runStopMs: number;
  clusterStartMs: number;
  clusterStopMs: number;
  resizeMs: number;
  libraryInstallMs: number;
  accessTokenMs: number;
  /** How long the service takes to start a continuous job that has no run. A `run-now` meanwhile is a conflict. */
  continuousStartMs: number;
  pipelineDeleteMs: number;
  warehouseStartMs: number;
  /** For a stop, and for a deletion. */
  warehouseStopMs: number;
  /** How long the permissions of a deleted job or pipeline can still be read. */
  permissionsLingerMs: number;
}

export const DEFAULT_TIMINGS: Readonly<Timings> = {
  runPendingMs: 200,
  taskMs: 500,
  runStopMs: 200,
  clusterStartMs: 1000,
  clusterStopMs: 300,
  resizeMs: 300,
  libraryInstallMs: 300,
  accessTokenMs: 3_600_000,
  continuousStartMs: 200,
  pipelineDeleteMs: 300,
  warehouseStartMs: 1000,
  warehouseStopMs: 300,
  permissionsLingerMs: 60_000,
};

export interface Quotas {
  savedJobs: number;
  jobsPerHour: number;
  scopes: number;
  secretsPerScope: number;
}

export const DEFAULT_QUOTAS: Readonly<Quotas> = {
  savedJobs: 12_000,
  jobsPerHour: 10_000,
  scopes: 1000,
  secretsPerScope: 1000,
};

/** Behaviour that no source confirms, or that differs between workspaces. A client must work with every value. */
export interface Switches {
  badTokenReply: 'json403' | 'html403' | 'json401';
  /** Azure refuses an access token in its last 30 seconds. */
  refusesExpiringTokens: boolean;
  /** A unified host answers with its login page unless `X-Databricks-Workspace-Id` names the workspace. */
  unifiedHost: boolean;
  /** For a job, run or cluster that does not exist. */
  notFoundStatus: 400 | 404;
  acceptsQuotedIds: boolean;
  unknownEnumValues: 'rejected' | 'dropped';
  /** With `offset`, a deletion between two pages makes the listing skip an entry. */
  listPaging: 'cursor' | 'offset';

  jobListHasTags: boolean;
  jobListLagMs: number;
  keyedListOrder: 'sorted' | 'shuffled' | 'asSent';
  /** Whether a job that was saved without `run_as` reads back with its creator there. */
  fillsRunAs: boolean;
  /** Whether saving a job fails if it names a cluster, job, pipeline or policy that does not exist. */
  saveChecksReferences: boolean;
  deletingJobTwice: 'notFound' | 'ok';
  deletingJobStopsRuns: boolean;
  deletingJobDeletesRuns: boolean;

  legacyRunState: boolean;
  skippedRunHasResultState: boolean;
  /** Whether `runs/list` gives half of what was asked for on each page. */
  shortRunPages: boolean;
  submitRetriesTasks: boolean;
  submitCountsAsJobCreation: boolean;
  cancellingFinishedRun: 'ok' | 'invalidState';
  idempotencyScope: 'workspace' | 'job' | 'caller';
  /** Whether a token stays reserved once its run has passed 60 days. */
  tokensOutliveExpiry: boolean;
  deletedRunTokenError: { status: number; code: string; message: string };

  clusterListLagMs: number;
  clusterPageCap: number;
  clusterHasSpec: boolean;
  specFollowsResize: boolean;
  clusterCreateHonoursToken: boolean;
  /** Whether `DATA_SECURITY_MODE_*` reads back from a cluster under its older name. */
  aliasesSecurityMode: boolean;
  /** Whether `zone_id: auto` reads back from a cluster as the zone that was chosen. */
  resolvesAutoZone: boolean;
  restartUnlessRunning: 'invalidState' | 'ignored';
  installOnTerminatedCluster: 'pending' | 'invalidState';

  existingScopeStatus: 400 | 409;
  /** How lists spell scope names and keys. A scope is created once, so `latest` affects keys only. */
  nameSpelling: 'first' | 'latest' | 'lowercase';
  acceptsEmptySecrets: boolean;
  quotesSecretTimestamps: boolean;
  secretsReadable: boolean;
  /** Below the Premium plan, a scope must be created with `initial_manage_principal: users`. */
  premiumPlan: boolean;
  aclListField: 'items' | 'acls';
  aclListLagMs: number;
  /** For the lists of scopes and of keys. */
  secretListLagMs: number;

  /** Whether an exchanged token expires no later than the JWT that was given for it. */
  federatedTokenEndsWithJwt: boolean;
  ownerChangeNeedsAdmin: boolean;
  /** Whether a PUT of a warehouse's permissions must name an owner. If not, leaving it out keeps the present one. */
  warehouseNeedsOwner: boolean;
  /** What `run-now` answers when it restarts a continuous job. */
  continuousRestartReply: 'runId' | 'empty';

  notebookHasModifiedAt: boolean;
  overwriteKeepsObjectId: boolean;

  pipelineListLagMs: number;
  /** Whether leaving `storage` out of an edit counts as changing it. */
  pipelineEditNeedsStorage: boolean;
  deletedPipeline: 'notFound' | 'stateDeleted';

  warehouseListLagMs: number;
  warehousePageCap: number;
  /** What becomes of the fields that an edit leaves out. */
  warehouseEditOmissions: 'reset' | 'kept';
  deletedWarehouse: 'notFound' | 'stateDeleted';
  missingWarehouseStatus: 400 | 404;
}

export const defaultSwitches = (cloud: Cloud): Switches => ({
  badTokenReply: 'json403',
  refusesExpiringTokens: cloud === 'azure',
  unifiedHost: false,
  notFoundStatus: 400,
  acceptsQuotedIds: false,
  unknownEnumValues: 'rejected',
  listPaging: 'cursor',

  jobListHasTags: true,
  jobListLagMs: 0,
  keyedListOrder: 'sorted',
  fillsRunAs: false,
  saveChecksReferences: false,
  deletingJobTwice: 'notFound',
  deletingJobStopsRuns: true,
  deletingJobDeletesRuns: true,

  legacyRunState: true,
  skippedRunHasResultState: true,
  shortRunPages: false,
  submitRetriesTasks: false,
  submitCountsAsJobCreation: true,
  cancellingFinishedRun: 'ok',
  idempotencyScope: 'workspace',
  tokensOutliveExpiry: true,
  deletedRunTokenError: {
    status: 400,
    code: 'INVALID_PARAMETER_VALUE',
    message: 'The run with the provided idempotency token has been deleted.',
  },

  clusterListLagMs: 0,
  clusterPageCap: 100,
  clusterHasSpec: true,
  specFollowsResize: true,
  clusterCreateHonoursToken: false,
  aliasesSecurityMode: true,
  resolvesAutoZone: true,
  restartUnlessRunning: 'invalidState',
  installOnTerminatedCluster: 'pending',

  existingScopeStatus: 400,
  nameSpelling: 'first',
  acceptsEmptySecrets: true,
  quotesSecretTimestamps: false,
  secretsReadable: false,
  premiumPlan: true,
  aclListField: 'items',
  aclListLagMs: 0,
  secretListLagMs: 0,

  federatedTokenEndsWithJwt: true,
  ownerChangeNeedsAdmin: false,
  warehouseNeedsOwner: true,
  continuousRestartReply: 'runId',

  notebookHasModifiedAt: true,
  overwriteKeepsObjectId: true,

  pipelineListLagMs: 0,
  pipelineEditNeedsStorage: false,
  deletedPipeline: 'notFound',

  warehouseListLagMs: 0,
  warehousePageCap: 100,
  warehouseEditOmissions: 'reset',
  deletedWarehouse: 'stateDeleted',
  missingWarehouseStatus: 404,
});
