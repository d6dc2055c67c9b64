import { systemClock } from '@brickyard/clock';
import { createLogger, KubeError, LeaseLostError } from '..';
import { LeaderElector } from '../lease';
import { aCluster, configMaps, eventually, intercept, widgets } from '../testing/cluster';
import { aThrottledClient } from '../testing/throttle';
import { refusal } from './wire';

async function aBusyCluster() {
  const cluster = await aCluster();
  const { kube: client, throttle } = await aThrottledClient(cluster.plane);
  const refuseNext = (count, retryAfter = '0', status = 429) =>
    (throttle.refusals = Array(count).fill({ status, retryAfter }));
  return { ...cluster, client, throttle, refuseNext };
}

it('sends every kind of request again after a 429, and each takes effect once', async () => {
  const { client, throttle, refuseNext, ref, namespace } = await aBusyCluster();
  const accounts = { ...configMaps, kind: 'ServiceAccount', plural: 'serviceaccounts' };
  const twiceRefused = (request) => (refuseNext(2), request());

  const { metadata } = await twiceRefused(() =>
    client.create(accounts, { metadata: { namespace, generateName: 'a' } }),
  );
  await twiceRefused(() => client.patch(accounts, metadata, { merge: { metadata: { labels: { a: 'b' } } } }));
  expect((await twiceRefused(() => client.get(accounts, metadata))).metadata.labels).toEqual({ a: 'b' });
  await twiceRefused(() => client.dryRun(accounts, { metadata: ref('b') }));
  expect((await twiceRefused(() => client.list(accounts, { namespace }))).items).toHaveLength(1);
  await twiceRefused(() => client.requestToken(metadata, { audiences: ['x'], expirationSeconds: 600 }));
  await twiceRefused(() => client.servedVerbs(accounts));
  await twiceRefused(() => client.delete(accounts, metadata));
  expect(throttle.requests).toHaveLength(8 * 3);
});

it('waits as long as it was told, and takes that from the time of a watch', async () => {
  const { client, throttle, refuseNext, create, namespace } = await aBusyCluster();
  await create('a');
  refuseNext(1, '2');
  const options = { namespace, resourceVersion: '', timeoutSeconds: 50, signal: new AbortController().signal };
  const events = client.watch(widgets, options)[Symbol.asyncIterator]();

  expect((await events.next()).value).toMatchObject({ type: 'ADDED' });
  await events.return();
  const [first, second] = throttle.requests;
  expect(second.at - first.at).toBeGreaterThan(1990);
  expect(Number(/timeoutSeconds=(\d+)/.exec(second.url)[1])).toBeLessThan(50);
});

it.each([
  ['after ten repeats', { status: 429, retryAfter: '0' }, 11, 0],
  ['at once if the wait would outlast the request', { status: 429, retryAfter: '120' }, 1, 120_000],
  ['at once without Retry-After', { status: 429 }, 1, undefined],
  ['at once on a Retry-After that is no number', { status: 429, retryAfter: '-1' }, 1, undefined],
])('gives up %s', async (_when, answer, requests, retryAfterMs) => {
  const { client, throttle, ref } = await aBusyCluster();
  throttle.refusals = Array(20).fill(answer);

  await expect(client.get(widgets, ref('a'))).rejects.toMatchObject({ status: 429, retryAfterMs });
  expect(throttle.requests).toHaveLength(requests);
});

it('repeats a read after a 5xx with Retry-After, but no write, which may have taken effect', async () => {
  const { client, refuseNext, ref } = await aBusyCluster();
  refuseNext(1, '0', 504);
  expect(await client.get(widgets, ref('a'))).toBeUndefined();
  refuseNext(1, '0', 504);
  await expect(client.create(configMaps, { metadata: ref('a') })).rejects.toMatchObject({ status: 504 });
});

it('reads the pause from an error that ends a watch', () => {
  const status = { kind: 'Status', code: 429, details: { retryAfterSeconds: 3 } };
  expect(refusal('watch widgets', undefined, status).retryAfterMs).toBe(3000);
});

it('stops leading at its deadline while a renewal is told to wait', async () => {
  const { client, refuseNext, ref } = await aBusyCluster();
  const elector = new LeaderElector(
    { kube: client, clock: systemClock, log: createLogger('silent') },
    { ...ref('lease'), identity: 'a', leaseDurationMs: 3000, renewDeadlineMs: 2000, retryPeriodMs: 100 },
  );

  await expect(elector.run(new AbortController().signal, () => refuseNext(100, '25'))).rejects.toThrow(LeaseLostError);
  expect(elector.leading).toBe(false);
});

it('puts off the next list and the next pass by a pause that was too long to wait out', async () => {
  const { kube, create, aManager } = await aCluster();
  await create('a');
  const busy = (retryAfterMs) => new KubeError('busy', { status: 429, retryAfterMs });
  const [LIST_PAUSE_MS, PASS_PAUSE_MS] = [3_600_000, 7_200_000];
  const waits = [];
  const after = (ms, callback) => (waits.push(ms), systemClock.after(ms === LIST_PAUSE_MS ? 0 : ms, callback));
  const list = jest.fn(kube.list.bind(kube)).mockRejectedValueOnce(busy(LIST_PAUSE_MS));
  const { manager, start } = aManager({ kube: intercept(kube, { list }), clock: { ...systemClock, after } });
  const reconcile = () => Promise.reject(busy(PASS_PAUSE_MS));
  manager.addController({ name: 'widget', type: widgets, concurrency: 1, reconcile });
  await start();

  expect(waits).toContain(LIST_PAUSE_MS);
  await eventually(() => expect(Math.max(...waits)).toBeGreaterThan(PASS_PAUSE_MS - 60_000));
});
