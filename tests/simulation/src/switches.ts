import type { Switches } from '@brickyard/fake-databricks';

/** With the slowest request, a listing still shows a create within the two minutes that the manager waits for it. */
const LAGS = [2000, 45_000];

/** For each switch of the fake, the values besides its default. */
export const OTHER_SWITCHES: { [Name in keyof Switches]?: Switches[Name][] } = {
  badTokenReply: ['html403', 'json401'],
  refusesExpiringTokens: [true],
  unifiedHost: [true],
  notFoundStatus: [404],
  acceptsQuotedIds: [true],
  unknownEnumValues: ['dropped'],
  listPaging: ['offset'],

  jobListHasTags: [false],
  jobListLagMs: LAGS,
  keyedListOrder: ['shuffled', 'asSent'],
  fillsRunAs: [true],
  saveChecksReferences: [true],
  deletingJobTwice: ['ok'],
  deletingJobStopsRuns: [false],
  deletingJobDeletesRuns: [false],

  legacyRunState: [false],
  skippedRunHasResultState: [false],
  shortRunPages: [true],
  submitRetriesTasks: [true],
  submitCountsAsJobCreation: [false],
  cancellingFinishedRun: ['invalidState'],
  idempotencyScope: ['job', 'caller'],
  tokensOutliveExpiry: [false],

  clusterListLagMs: LAGS,
  clusterPageCap: [1],
  clusterHasSpec: [false],
  specFollowsResize: [false],
  clusterCreateHonoursToken: [true],
  aliasesSecurityMode: [false],
  resolvesAutoZone: [false],
  restartUnlessRunning: ['ignored'],
  installOnTerminatedCluster: ['invalidState'],

  existingScopeStatus: [409],
  nameSpelling: ['latest', 'lowercase'],
  acceptsEmptySecrets: [false],
  quotesSecretTimestamps: [true],
  secretsReadable: [true],
  premiumPlan: [false],
  aclListField: ['acls'],
  aclListLagMs: LAGS,
  secretListLagMs: LAGS,
};
