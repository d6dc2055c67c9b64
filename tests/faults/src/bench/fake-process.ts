import { FakeWorkspace, type JsonObject } from '@brickyard/fake-databricks';
import { isAboutRecord } from '@brickyard/test-kit';

const workspace = new FakeWorkspace({ quotas: { savedJobs: Infinity, jobsPerHour: Infinity } });
const { url } = await workspace.listen();
const { ui, faults, requests } = workspace;
ui.scriptTask('*', { durationMs: Infinity });

const commands = {
  address: () => ({ url, token: workspace.token }),
  behave(latencyMs: number, limited: boolean) {
    faults.clear();
    faults.always('*', { kind: 'latency', ms: latencyMs });
    faults.enforceRateLimits(limited);
  },
  /** What has arrived since the last call. */
  takeRequests() {
    const byRoute: Record<string, number> = {};
    for (const { route } of requests.all()) byRoute[route] = (byRoute[route] ?? 0) + 1;
    const counts = {
      byRoute,
      total: requests.count(),
      aboutRecords: requests.count(isAboutRecord),
      writes: requests.count({ write: true }),
      throttled: requests.count({ status: 429 }),
    };
    requests.clear();
    return counts;
  },
  countJobs: () => workspace.jobIds().length,
  createJobs(count: number, settings: JsonObject) {
    for (let number = 0; number < count; number++) ui.createJob({ ...settings, name: `foreign-${number}` });
  },
  jobSettings: (id: string) => workspace.job(id)?.settings as any,
  editJob: (id: string, fields: JsonObject) => ui.editJob(id, fields),
  deleteJob: (id: string) => ui.deleteJob(id),
  finishRun: (id: string) => ui.finishRun(id),
  secret: (scope: string, key: string) => workspace.scope(scope)?.secrets[key],
};

export type Commands = typeof commands;

process.on('message', ({ id, name, args }: { id: number; name: string; args: unknown[] }) => {
  try {
    process.send!({ id, result: commands[name](...args) });
  } catch (error) {
    process.send!({ id, error: String(error) });
  }
});
process.on('disconnect', () => process.exit());
process.send!('listening');
