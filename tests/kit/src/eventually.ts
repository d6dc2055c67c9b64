import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing, and gives its result. The limit only ends a test that has failed. */
export async function eventually<T>(check: () => T | Promise<T>, limitMs = 45_000): Promise<T> {
  const deadline = performance.now() + limitMs;
  for (let pauseMs = 20; ; pauseMs = Math.min(pauseMs * 1.3, 200)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}
