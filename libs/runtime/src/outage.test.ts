import { startControlPlane } from '@brickyard/control-plane';
import { aCluster, createNamespace, eventually, installWidgets, widgets } from './testing/cluster';

let plane;
beforeAll(async () => (plane = await startControlPlane()), 180_000);
afterAll(() => plane.stop());

it('carries on after a restart of the API server, and after etcd was wiped and versions began again', async () => {
  const { namespace, create, edit, read, aManager } = await aCluster(plane);
  const { manager, start } = aManager();
  const cache = manager.cache(widgets);
  const cachedAfterWrite = new Map();
  manager.addController({
    name: 'widget',
    type: widgets,
    concurrency: 2,
    async reconcile({ metadata }, { writer }) {
      await writer.writeStatus({ observedGeneration: metadata.generation });
      cachedAfterWrite.set(metadata.uid, cache.get(metadata)?.status);
      return { kind: 'done' };
    },
  });
  const expectObserved = (name, observedGeneration) =>
    eventually(async () => expect((await read(name)).status).toEqual({ observedGeneration }));
  await start();
  await Promise.all([create('kept'), create('lost')]);
  await expectObserved('kept', 1);

  await plane.restartApiServer();
  await eventually(() => edit('kept', { spec: { size: 2 } }));
  await expectObserved('kept', 2);
  let before;
  for (let count = 0; count < 60; count++) before = await edit('kept', { metadata: { labels: { count: `${count}` } } });

  await plane.wipe();
  await installWidgets(plane);
  await createNamespace(plane, namespace);
  const { metadata } = await create('kept');
  expect(Number(metadata.resourceVersion)).toBeLessThan(Number(before.metadata.resourceVersion));
  await eventually(() => expect(cachedAfterWrite.get(metadata.uid)).toEqual({ observedGeneration: 1 }));
  expect(cache.list()).toMatchObject([{ metadata: { uid: metadata.uid } }]);
  await edit('kept', { spec: { size: 3 } });
  await expectObserved('kept', 2);
}, 240_000);
