import { startWorkspace } from '../testing/start-workspace';

it.each([
  ['POST', 'workspace/delete', 2],
  ['POST', 'workspace/mkdirs', 20],
  ['POST', 'workspace/import', 30],
  ['GET', 'workspace/list', 50],
  ['GET', 'workspace/export', 60],
  ['GET', 'dbfs/read', 30],
  ['GET', 'permissions/pipelines/#', 100],
  ['PUT', 'permissions/jobs/#', 30],
  ['GET', 'pipelines/#', 150],
  ['DELETE', 'pipelines/#', 50],
])('admits %s %s %d times a second, whatever the id', async (method, path, most) => {
  const { workspace, clock, call } = startWorkspace();
  workspace.faults.enforceRateLimits();
  for (let n = 0; n <= most; n++) await call(method, path.replace('#', String(n)));
  expect(workspace.requests.all().findIndex(({ status }) => status === 429)).toBe(most);
  await clock.advance(1000);
  expect((await call(method, path.replace('#', '1'))).status).not.toBe(429);
});
