import { setImmediate as pendingPromisesSettled } from 'node:timers/promises';
import type { CancelTimer, Clock } from './clock';

interface Timer {
  readonly dueAt: number;
  readonly callback: () => void;
}

/** Time that passes only when told to, and chance that follows a seed. */
export class VirtualClock implements Clock {
  readonly #epoch: number;
  readonly #timers = new Set<Timer>();
  #elapsed = 0;
  #randomState: number;

  constructor({ epoch = Date.UTC(2026, 0, 1), seed = 1 }: { epoch?: number; seed?: number } = {}) {
    this.#epoch = epoch;
    this.#randomState = seed >>> 0;
  }

  now(): number {
    return Math.floor(this.#epoch + this.#elapsed);
  }

  monotonic(): number {
    return this.#elapsed;
  }

  random(): number {
    this.#randomState = (Math.imul(this.#randomState, 1_664_525) + 1_013_904_223) >>> 0;
    return this.#randomState / 2 ** 32;
  }

  after(ms: number, callback: () => void): CancelTimer {
    const timer = { dueAt: this.#elapsed + Math.max(0, ms), callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Fires the timers due within `ms` in order, letting the promises of each settle before the next. */
  async advance(ms: number): Promise<void> {
    const until = this.#elapsed + ms;
    await pendingPromisesSettled();
    for (let timer = this.#earliest(); timer && timer.dueAt <= until; timer = this.#earliest()) {
      this.#timers.delete(timer);
      this.#elapsed = timer.dueAt;
      timer.callback();
      await pendingPromisesSettled();
    }
    this.#elapsed = until;
  }

  #earliest(): Timer | undefined {
    let earliest: Timer | undefined;
    for (const timer of this.#timers) {
      if (!earliest || timer.dueAt < earliest.dueAt) earliest = timer;
    }
    return earliest;
  }
}
