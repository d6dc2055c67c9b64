import { installCrds, type OwnedControlPlane, startControlPlane } from '@brickyard/control-plane';
import { aCluster, aJob, aNotebookTask, aRun, aScope, inRepository, TestNamespace } from '@brickyard/test-kit';
import { expectRefusal, install, type Installation } from './testing/installation';

const LIMIT_MS = 180_000;

// These steps add and remove CRDs and watch every namespace, so they cannot share a control plane.
let controlPlane: OwnedControlPlane;
let site: Installation;

beforeAll(async () => {
  controlPlane = await startControlPlane();
  site = await install(controlPlane);
}, LIMIT_MS);
afterAll(async () => {
  await site?.close();
  await controlPlane?.stop();
});

it(
  'names missing CRDs, serves every namespace under the id of its cluster, and deletes nothing when uninstalled',
  async () => {
    const { kube, workspace } = site;
    expect(await expectRefusal(await site.spawn())).toMatch(
      /^missing CRD: .*databricks\.brickyard\.dev.*kubectl apply -k config\/crd/,
    );

    await installCrds(controlPlane, inRepository('config/crd'));
    const manager = await site.start({ args: [] });
    const elsewhere = await TestNamespace.create(controlPlane);
    workspace.ui.scriptTask('endless', { outcome: 'success', durationMs: Infinity });
    const run = aRun('endless', { submit: { tasks: [aNotebookTask('endless')] } });
    await kube.apply(run);
    const [firstJob, secondJob, cluster] = await Promise.all([
      kube.applyReady(aJob('settle')),
      elsewhere.applyReady(aJob('settle')),
      kube.applyReady(aCluster('etl')),
      kube.applyReady(aScope('payments')),
      kube.expectReason(run, 'Running'),
    ]);

    const { uid } = (await controlPlane.request('GET', '/api/v1/namespaces/kube-system')).body.metadata;
    expect(manager.logged('starting').instanceId).toBe(uid);
    expect(workspace.jobs().map(({ settings }) => settings.tags.brickyard_instance)).toEqual([uid, uid]);

    workspace.requests.clear();
    await controlPlane.kubectl(['delete', '--kustomize', inRepository('config/crd'), '--timeout=90s']);

    expect(workspace.requests.writes()).toEqual([]);
    expect(workspace.jobIds().sort()).toEqual([firstJob, secondJob].sort());
    expect(workspace.clusters()).toMatchObject([{ id: cluster }]);
    expect(workspace.scopes()).toMatchObject([{ name: 'payments' }]);
    expect(workspace.runs()).toMatchObject([{ state: 'RUNNING' }]);
  },
  LIMIT_MS,
);
