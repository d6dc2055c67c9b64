import { aCluster, aJob, aNotebookTask, aRun, aScope, aSecret } from '@brickyard/test-kit';

export const KINDS = ['Job', 'Cluster', 'SecretScope', 'Run'];

export type Team = ReturnType<typeof aTeam>;

/** One object of each kind, all under one name, which also shows in Databricks. */
export function aTeam(name: string, { submits = false, keyed = false } = {}) {
  const tasks = [aNotebookTask(name)];
  const password = `password-of-${name}`;
  return {
    name,
    password,
    manifests: {
      secret: aSecret(name, { password }),
      job: aJob(name, { name, tasks, max_concurrent_runs: 1 }),
      cluster: aCluster(name, { cluster_name: name }),
      scope: aScope(name, { secretsFrom: [{ secretRef: { name } }] }),
      run: aRun(name, {
        ...(submits ? { submit: { tasks } } : { runNow: { job_ref: { name } } }),
        ...(keyed && { idempotencyKey: name }),
      }),
    },
  };
}
