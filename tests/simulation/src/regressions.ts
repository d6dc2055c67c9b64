import type { History } from './history';

/** Shrunk histories that once broke an invariant, by the promise that each now keeps. */
export const regressions: Record<string, History> = {
  'a cluster that is adopted in the place of a vanished one is not stopped': {
    seed: 153,
    steps: [
      { do: 'apply', kind: 'Cluster', name: 'a' },
      { do: 'someone creates a namesake', kind: 'Cluster', name: 'a', markedByRival: true, thenMs: 1000 },
      { do: 'delete in the UI', kind: 'Cluster', name: 'a', thenMs: 3000 },
      { do: 'someone creates a namesake', kind: 'Cluster', name: 'a', thenMs: 3000 },
      { do: 'adopt', kind: 'Cluster', name: 'a' },
    ],
  },
  'etcd that is emptied between a list and its watch does not leave the manager blind': {
    seed: 1587,
    steps: [
      { do: 'apply', kind: 'Job', name: 'a', thenMs: 3000 },
      { do: 'Kubernetes fault', fault: 'slow reply', on: 'list', times: 6 },
      { do: 'watches end with 410', thenMs: 3000 },
      { do: 'restore a backup', managerSurvives: true },
    ],
  },
  'a job that was once read without its marks is found again, where listings leave out tags': {
    seed: 1,
    switches: { jobListHasTags: false },
    steps: [
      { do: 'apply', kind: 'Job', name: 'a', renamed: true, thenMs: 3000 },
      { do: 'remove the marks', kind: 'Job', name: 'a' },
      { do: 'Databricks fault', fault: 'slow request', on: 'write' },
      { do: 'kill' },
      { do: 'apply', kind: 'Job', name: 'b', thenMs: 70_000 },
      { do: 'orphan', kind: 'Job', name: 'a', thenMs: 3000 },
      { do: 'apply', kind: 'Job', name: 'a' },
    ],
  },
  'our own puts, listed late, are not taken for a fight': {
    seed: 5891,
    latencyMs: 200,
    switches: { secretListLagMs: 45000 },
    steps: [
      { do: 'apply', kind: 'Job', name: 'a' },
      { do: 'apply', kind: 'SecretScope', name: 'a', keys: 'user password' },
      { do: 'Databricks fault', fault: 'lost request', on: 'write', thenMs: 130000 },
      { do: 'delete in the UI', kind: 'SecretScope', name: 'a' },
      { do: 'Kubernetes fault', fault: 'crash before', on: 'read', thenMs: 70000 },
      { do: 'restore a backup', thenMs: 130000 },
      { do: 'rotate the Secret', key: 'password', thenMs: 3000 },
      { do: 'apply', kind: 'Job', name: 'b', cluster: 'a' },
      { do: 'Kubernetes fault', fault: 'crash after', on: 'status', times: 3, thenMs: 3000 },
      { do: 'apply', kind: 'Job', name: 'b' },
      { do: 'rotate the Secret', key: 'user' },
      { do: 'adopt', kind: 'SecretScope', name: 'a', thenMs: 300 },
    ],
  },
};
