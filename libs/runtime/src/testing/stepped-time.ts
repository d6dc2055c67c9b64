import { VirtualClock } from '@brickyard/clock';
import { intercept } from './cluster';

/** Virtual time over a real API server: the clock stands still while a request is under way. */
export function steppedTime() {
  const clock = new VirtualClock();
  const pending = new Set();
  const settle = async () => {
    await clock.advance(0);
    while (pending.size > 0) {
      await Promise.allSettled(pending);
      await clock.advance(0);
    }
  };
  const tracked =
    (kube, verb) =>
    (...args) => {
      const request = kube[verb](...args).finally(() => pending.delete(request));
      pending.add(request);
      return request;
    };
  return {
    clock,
    track: (kube) =>
      intercept(
        kube,
        Object.fromEntries(['get', 'list', 'create', 'patch', 'delete'].map((verb) => [verb, tracked(kube, verb)])),
      ),
    async pass(ms, afterEachStep = () => undefined) {
      await settle();
      for (let passed = 0; passed < ms; passed += 100) {
        await clock.advance(100);
        await settle();
        afterEachStep();
      }
    },
  };
}
