import { systemClock } from '@brickyard/clock';
import fc from 'fast-check';
import { createLogger, isConflict } from '..';
import { WatchedCache } from '../cache/cache';
import { aCluster, intercept, onCleanup, widgets } from '../testing/cluster';
import { GuardedWriter } from './writer';

/** The watch never delivers, so whatever reaches the cache came from the writer. */
async function aWriter(metadata = {}) {
  const cluster = await aCluster();
  await cluster.create('a', metadata);
  const patch = jest.fn((...args) => cluster.kube.patch(...args));
  const watch = () => ({ [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => undefined) }) });
  const kube = intercept(cluster.kube, { patch, watch });
  const clock = { ...systemClock, after: () => () => undefined };
  const cache = new WatchedCache(
    { kube, clock, log: createLogger('silent'), namespaces: [cluster.namespace] },
    widgets,
    {},
  );
  const stop = new AbortController();
  onCleanup(() => stop.abort());
  await cache.start(stop.signal, () => undefined);
  const cached = () => cache.get(cluster.ref('a'));
  const assertLeading = jest.fn();
  const writer = new GuardedWriter(cached(), { kube, type: widgets, cache, signal: stop.signal, assertLeading });
  return { ...cluster, writer, cached, patch, assertLeading };
}

async function expectConflict(write) {
  expect(await write.catch(isConflict)).toBe(true);
}

it('replaces a defaulted status, in the cache too, and only when it differs', async () => {
  const { writer, read, cached, patch } = await aWriter();
  await writer.writeStatus({ observedGeneration: 1, id: '7' });
  await writer.writeStatus({ url: 'u', observedGeneration: 1 });
  await writer.writeStatus({ observedGeneration: 1, url: 'u', id: undefined });

  expect((await read('a')).status).toEqual({ observedGeneration: 1, url: 'u' });
  expect(cached()).toBe(writer.object);
  expect(cached().metadata).not.toHaveProperty('managedFields');
  expect(patch).toHaveBeenCalledTimes(2);
});

it('can replace any status that it has written', async () => {
  const { writer } = await aWriter();
  const text = fc.string({ unit: fc.constantFrom(...'<>&"\\/\n\t\b\f\0\u007f\u2028\u2029\ufffdé🧱a') });
  const status = fc.record({
    text,
    byKey: fc.dictionary(text, text, { maxKeys: 3, noNullPrototype: true }),
    numbers: fc.array(fc.oneof(fc.maxSafeInteger(), fc.constantFrom(0.5, 1e-7, 1e21))),
  });
  await fc.assert(
    fc.asyncProperty(status, async (written) => {
      await writer.writeStatus(written);
      expect(writer.object.status).toEqual(written);
    }),
    { seed: 1, numRuns: 30, endOnFailure: true },
  );
});

it('writes status past an edit of the spec, unless asked not to', async () => {
  const { writer, edit } = await aWriter();
  await edit('a', { spec: { size: 2 } });
  await expectConflict(writer.writeStatus({ id: '7' }, { requireUnchanged: true }));
  await expectConflict(writer.writeStatus(writer.object.status, { requireUnchanged: true }));
  await writer.writeStatus({ id: '7' });
  expect(writer.object).toMatchObject({ spec: { size: 2 }, status: { id: '7' } });
});

it('never overwrites a status or a finalizer that it has not seen', async () => {
  const { kube, ref, writer, edit, read } = await aWriter();
  await edit('a', { metadata: { finalizers: ['x.dev/theirs'] } });
  await kube.patch(widgets, ref('a'), { merge: { status: { id: 'theirs' } } }, { subresource: 'status' });

  await expectConflict(writer.writeStatus({ id: 'ours' }));
  await expectConflict(writer.updateMetadata({ addFinalizer: 'x.dev/ours' }));
  expect(await read('a')).toMatchObject({ metadata: { finalizers: ['x.dev/theirs'] }, status: { id: 'theirs' } });
});

it('never touches a later object of the same name', async () => {
  const { writer, remove, create, read } = await aWriter();
  await remove('a');
  await expectConflict(writer.writeStatus({ id: '7' }));
  const later = await create('a');

  await expectConflict(writer.writeStatus({ id: '7' }));
  await expectConflict(writer.updateMetadata({ annotations: { note: 'x' } }));
  await expectConflict(writer.delete());
  expect(await read('a')).toEqual(later);
});

it('changes only the named finalizer and annotations, and only when they differ', async () => {
  const { writer, read, patch } = await aWriter({ finalizers: ['x.dev/theirs'], annotations: { old: '1', kept: '1' } });
  const change = { addFinalizer: 'x.dev/ours', annotations: { old: null, fresh: '' } };
  await writer.updateMetadata(change);
  await writer.updateMetadata(change);
  expect(patch).toHaveBeenCalledTimes(1);
  expect(writer.object.metadata.finalizers).toEqual(['x.dev/theirs', 'x.dev/ours']);

  await writer.updateMetadata({ removeFinalizer: 'x.dev/ours' });
  const { finalizers, annotations } = (await read('a')).metadata;
  expect([finalizers, annotations]).toEqual([['x.dev/theirs'], { kept: '1', fresh: '' }]);
});

it('shows a deletion in the cache at each step', async () => {
  const { writer, cached, read } = await aWriter({ finalizers: ['x.dev/ours'] });
  await writer.delete();
  expect(cached().metadata.deletionTimestamp).toEqual(expect.any(String));
  await writer.updateMetadata({ removeFinalizer: 'x.dev/ours' });
  expect([cached(), await read('a')]).toEqual([undefined, undefined]);
});

it('writes nothing without the lease', async () => {
  const { writer, read, assertLeading } = await aWriter();
  const before = await read('a');
  assertLeading.mockImplementation(() => {
    throw new Error('not leading');
  });
  await expect(writer.writeStatus({ id: '7' })).rejects.toThrow('not leading');
  await expect(writer.updateMetadata({ addFinalizer: 'x.dev/ours' })).rejects.toThrow('not leading');
  await expect(writer.delete()).rejects.toThrow('not leading');
  expect(await read('a')).toEqual(before);
});
