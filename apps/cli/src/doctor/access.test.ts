import { installCrds, startControlPlane } from '@brickyard/control-plane';
import { aConnection, aJob, inRepository, install, type Installation } from '@brickyard/test-kit';
import { stringify } from 'yaml';
import { diffCommand } from '../diff/command';
import { plugin } from '../testing/plugin';
import { doctorCommand } from './command';

// A cluster of its own, since a manager that watches all namespaces would show in other files' findings.
let site: Installation;
beforeAll(async () => {
  const plane = await startControlPlane();
  await installCrds(plane, inRepository('config/crd'));
  site = await install(plane);
  await plane.kubectl(['apply', '--filename', inRepository('config/manager/deployment.yaml')]);
});
afterAll(async () => {
  await site.close();
  await site.kube.controlPlane.stop();
});

const findings = async (...args: string[]) =>
  JSON.parse((await plugin(doctorCommand, ['-o', 'json', ...args], { site })).stdout).findings.filter(
    ({ check }) => check === 'Access',
  );
const warningsOfDiff = async (object) => (await plugin(diffCommand, '-f -', { site, stdin: stringify(object) })).stderr;

it('names the label that a namespace lacks, in doctor and in diff, before any manager has seen an object', async () => {
  const { kube } = site;
  const command = `kubectl label namespace ${kube.name} databricks.brickyard.dev/default-workspace=true`;
  const fix = expect.stringContaining(command);
  expect(await findings()).toMatchObject([{ result: 'warning', fix }]);
  expect(await findings('-A')).toEqual([]);

  await kube.apply(aConnection('own', { host: site.host, auth: { federation: { audience: 'a' } } }));
  expect(await findings()).toEqual([]);
  expect(await warningsOfDiff(aJob('own', {}, { workspaceRef: { name: 'own' } }))).not.toContain(command);
  expect(await warningsOfDiff(aJob('settle'))).toContain(command);

  await kube.apply(aJob('settle'));
  expect(await findings('-A')).toMatchObject([{ result: 'failed', message: expect.stringContaining('settle'), fix }]);

  await kube.allowDefaultWorkspace();
  expect(await findings()).toEqual([]);
  expect(await warningsOfDiff(aJob('settle'))).not.toContain(command);

  await kube.allowDefaultWorkspace(null);
  const flag = {
    op: 'add',
    path: '/spec/template/spec/containers/0/args/-',
    value: '--default-workspace-namespaces=*',
  };
  const patch = [
    'patch',
    'deployment/brickyard',
    '-n',
    'brickyard-system',
    '--type=json',
    '-p',
    JSON.stringify([flag]),
  ];
  await kube.controlPlane.kubectl(patch);
  expect(await findings()).toEqual([]);
});
