import { VirtualClock } from '@brickyard/clock';
import { KubeError } from '..';
import { aCluster, configMaps, connect, createNamespace, eventually, intercept, widgets } from '../testing/cluster';
import { aProxy } from '../testing/proxy';
import { steppedTime } from '../testing/stepped-time';

const names = (objects) => objects.map(({ metadata }) => metadata.name).sort();

it('holds the selected objects of the given namespaces, slimmed and transformed', async () => {
  const { plane, kube, namespace, aManager } = await aCluster();
  const [second, unwatched] = [await createNamespace(plane), await createNamespace(plane)];
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
  const create = (where, name, labels = { pick: 'yes' }) =>
    kube.create(configMaps, { metadata: { namespace: where, name, labels, annotations }, data: { a: 'b' } });
  await Promise.all([create(namespace, 'listed'), create(namespace, 'unlabelled', {}), create(unwatched, 'elsewhere')]);
  const { manager, start } = aManager({ namespaces: [namespace, second] });
  const cache = manager.cache(configMaps, { labelSelector: 'pick', transform: ({ data, ...rest }) => rest });
  await start();
  expect(names(cache.list())).toEqual(['listed']);

  await create(second, 'watched');
  await eventually(() => expect(names(cache.list())).toEqual(['listed', 'watched']));
  expect(JSON.stringify(cache.list())).not.toMatch(/managedFields|last-applied|"data"/);
  await kube.patch(configMaps, { namespace, name: 'listed' }, { merge: { metadata: { labels: null } } });
  await eventually(() => expect(cache.get({ namespace, name: 'listed' })).toBeUndefined());
  expect(manager.cache(configMaps, { labelSelector: 'pick' })).toBe(cache);
  expect(() => manager.cache(widgets)).toThrow('already started');
});

it('keeps indexes current, though an index and a listener throw', async () => {
  const { create, edit, remove, aManager } = await aCluster();
  const { manager, start, logs } = aManager();
  const cache = manager.cache(widgets);
  const byColour = cache.addIndex(({ spec }) => [spec.paint.colour]);
  const seen = [];
  cache.onChange(() => {
    throw new Error('broken listener');
  });
  cache.onChange(() => seen.push([names(byColour('red')), names(byColour('blue'))].join('|')));
  await start();

  await create('a');
  await edit('a', { spec: { paint: { colour: 'red' } } });
  await edit('a', { spec: { paint: { colour: 'blue' } } });
  await remove('a');
  await eventually(() => expect(seen).toEqual(['|', 'a|', '|a', '|']));
  expect(logs).toContainEqual(expect.objectContaining({ msg: 'a cache listener failed', name: 'a' }));
});

it.each([false, true])('shows a paged list only when it is whole (continue token expires: %s)', async (expires) => {
  const { kube, create, aManager } = await aCluster();
  await Promise.all([...'abcde'].map((name) => create(name)));
  const list = (type, options) =>
    expires && options.continue
      ? Promise.reject(new KubeError('too old', { status: 410, reason: 'Expired' }))
      : kube.list(type, { ...options, limit: options.limit && 2 });
  const { manager, start } = aManager({ kube: intercept(kube, { list }) });
  const cache = manager.cache(widgets);
  const sizes = [];
  cache.onChange(() => sizes.push(cache.list().length));
  await start();
  expect(sizes).toEqual([5, 5, 5, 5, 5]);
});

it('lists again when the server says that the version is too old', async () => {
  const { kube, create, aManager } = await aCluster();
  const watch = jest.fn((type, options) => kube.watch(type, options));
  watch.mockImplementationOnce((type, options) => kube.watch(type, { ...options, resourceVersion: '1' }));
  const { manager, start, logs } = aManager({ kube: intercept(kube, { watch }) });
  const cache = manager.cache(widgets);
  await start();
  await create('a');

  await eventually(() => expect(names(cache.list())).toEqual(['a']));
  expect(logs).toContainEqual(expect.objectContaining({ msg: 'the watch expired; listing again' }));
});

it('goes on from the last event, with no new list, after a watch has run its time', async () => {
  const { kube, create, aManager } = await aCluster();
  const clock = new VirtualClock();
  const list = jest.fn((type, options) => kube.list(type, options));
  const watch = jest.fn((type, options) => kube.watch(type, options));
  watch.mockImplementationOnce(async function* (type, options) {
    for await (const event of kube.watch(type, options)) {
      yield event;
      if (event.type === 'ADDED') break;
    }
    await clock.advance(options.timeoutSeconds * 1000);
  });
  const { manager, start } = aManager({ clock, kube: intercept(kube, { list, watch }) });
  const cache = manager.cache(widgets);
  await start();
  const { resourceVersion } = (await create('a')).metadata;
  await create('b');

  await eventually(() => expect(names(cache.list())).toEqual(['a', 'b']));
  expect(watch.mock.calls[1][1]).toMatchObject({ resourceVersion });
  expect(list).toHaveBeenCalledTimes(1);
});

it('notices a silent connection within about a minute, and reports what it missed', async () => {
  const { plane, create, remove, aManager } = await aCluster();
  const proxy = await aProxy(plane);
  const time = steppedTime();
  const { manager, start } = aManager({ clock: time.clock, kube: time.track(connect(proxy.kubeconfig)) });
  const cache = manager.cache(widgets);
  await start();
  const [gone, replaced] = await Promise.all([create('gone'), create('replaced'), create('same')]);
  await eventually(() => expect(cache.list()).toHaveLength(3));
  const changes = [];
  cache.onChange((...change) => changes.push(change.map((object) => object?.metadata.uid)));

  proxy.silence();
  await Promise.all([remove('gone'), remove('replaced')]);
  const replacement = await create('replaced');
  await time.pass(61_000);

  expect(changes).toEqual([
    [replaced.metadata.uid, replacement.metadata.uid],
    [gone.metadata.uid, undefined],
  ]);
});

it('waits for an unreachable server, backing off, and is unhealthy only after minutes', async () => {
  const { plane, aManager } = await aCluster();
  const proxy = await aProxy(plane);
  const time = steppedTime();
  const { manager, run, logs } = aManager({ clock: time.clock, kube: time.track(connect(proxy.kubeconfig)) });
  manager.cache(widgets);
  proxy.refusing = true;
  void run();

  await time.pass(4 * 60_000);
  expect(manager).toMatchObject({ ready: false, healthy: true });
  expect(logs[0]).toMatchObject({ level: 'warn', msg: 'cannot list on the API server; retrying' });
  expect(proxy.connections).toBeLessThan(40);
  await time.pass(2 * 60_000);
  expect(manager.healthy).toBe(false);

  proxy.refusing = false;
  await time.pass(16_000);
  expect(manager).toMatchObject({ ready: true, healthy: true });
});
