import type { CancelTimer, Clock } from '@brickyard/clock';

/** High is for users' edits and wake-ups, low for periodic checks and the replay at start-up. */
export type Priority = 'high' | 'low';

/** While both kinds wait, a low key starts after this many high ones. */
const HIGH_PER_LOW = 9;

/** First in, first out, with removal from the middle, all in constant time. */
class Line {
  readonly #since = new Map<string, number>();
  /** Kept between calls, since a new iterator would step over every deleted entry again. */
  #head: Iterator<[string, number], undefined> | undefined;

  get size(): number {
    return this.#since.size;
  }

  has(key: string): boolean {
    return this.#since.has(key);
  }

  push(key: string, now: number): void {
    this.#since.set(key, now);
  }

  delete(key: string): void {
    this.#since.delete(key);
    if (this.#since.size === 0) this.#head = undefined;
  }

  shift(): [key: string, since: number] | undefined {
    if (this.#since.size === 0) return undefined;
    const first = (this.#head ??= this.#since.entries()).next().value;
    if (first) this.delete(first[0]);
    return first;
  }
}

interface QueueOptions {
  readonly clock: Clock;
  readonly concurrency: number;
  /** Must not reject. */
  readonly work: (key: string, priority: Priority, waitedMs: number) => Promise<void>;
  readonly onAdd?: () => void;
}

/** Runs `work` for each key that is added, never twice at once for one key. */
export class WorkQueue {
  readonly #options: QueueOptions;
  readonly #lines = { high: new Line(), low: new Line() };
  /** `again` is set when the key is added during its own pass. */
  readonly #running = new Map<string, { startedAt: number; again?: Priority }>();
  readonly #timers = new Map<string, { dueAt: number; priority: Priority; cancel: CancelTimer }>();
  /** A quarter of the workers are kept for high keys, unless there is only one. */
  readonly #lowLimit: number;
  #lowRunning = 0;
  #highStreak = 0;
  #dispatchIsDue = false;
  #stopped: Promise<void> | undefined;
  #onIdle: (() => void) | undefined;

  constructor(options: QueueOptions) {
    this.#options = options;
    this.#lowLimit = Math.max(1, Math.floor(options.concurrency * 0.75));
  }

  get depth(): number {
    return this.#lines.high.size + this.#lines.low.size;
  }

  /** How long each pass in progress has taken so far. */
  runningForMs(): number[] {
    const now = this.#options.clock.monotonic();
    return [...this.#running.values()].map(({ startedAt }) => now - startedAt);
  }

  add(key: string, priority: Priority): void {
    if (this.#stopped) return;
    const { high, low } = this.#lines;
    const running = this.#running.get(key);
    if (running) {
      running.again = higher(priority, running.again);
    } else if (!high.has(key) && !this.#lines[priority].has(key)) {
      if (low.has(key)) low.delete(key);
      else this.#options.onAdd?.();
      this.#lines[priority].push(key, this.#options.clock.monotonic());
      this.#dispatchSoon();
    }
  }

  /** A key has one timer: the earliest, at the higher priority. A pass that starts sooner takes its place. */
  addAfter(key: string, delayMs: number, priority: Priority): void {
    if (this.#stopped) return;
    const { clock } = this.#options;
    const other = this.#timers.get(key);
    const timer = {
      dueAt: Math.min(clock.monotonic() + delayMs, other?.dueAt ?? Infinity),
      priority: higher(priority, other?.priority),
    };
    other?.cancel();
    const cancel = clock.after(timer.dueAt - clock.monotonic(), () => {
      this.#timers.delete(key);
      this.add(key, timer.priority);
    });
    this.#timers.set(key, { ...timer, cancel });
  }

  forget(key: string): void {
    this.#cancelTimer(key);
    this.#lines.high.delete(key);
    this.#lines.low.delete(key);
  }

  /** Starts nothing more, and resolves once the passes in progress have ended. */
  stop(): Promise<void> {
    for (const key of this.#timers.keys()) this.#cancelTimer(key);
    this.#stopped ??= new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#running.size === 0) resolve();
    });
    return this.#stopped;
  }

  #cancelTimer(key: string): void {
    this.#timers.get(key)?.cancel();
    this.#timers.delete(key);
  }

  /** Not at once: the caller may be a cache in the middle of a batch of changes. */
  #dispatchSoon(): void {
    if (this.#dispatchIsDue) return;
    this.#dispatchIsDue = true;
    queueMicrotask(() => {
      this.#dispatchIsDue = false;
      while (!this.#stopped && this.#running.size < this.#options.concurrency) {
        const lowMayStart = this.#lines.low.size > 0 && this.#lowRunning < this.#lowLimit;
        const lowsTurn = this.#lines.high.size === 0 || this.#highStreak >= HIGH_PER_LOW;
        const priority = lowMayStart && lowsTurn ? 'low' : 'high';
        const next = this.#lines[priority].shift();
        if (!next) return;
        this.#highStreak = priority === 'high' && lowMayStart ? this.#highStreak + 1 : 0;
        void this.#run(...next, priority);
      }
    });
  }

  async #run(key: string, waitingSince: number, priority: Priority): Promise<void> {
    const pass: { startedAt: number; again?: Priority } = { startedAt: this.#options.clock.monotonic() };
    this.#cancelTimer(key);
    this.#running.set(key, pass);
    if (priority === 'low') this.#lowRunning += 1;
    await this.#options.work(key, priority, pass.startedAt - waitingSince);
    if (priority === 'low') this.#lowRunning -= 1;
    this.#running.delete(key);
    if (pass.again) this.add(key, pass.again);
    if (this.#running.size === 0) this.#onIdle?.();
    this.#dispatchSoon();
  }
}

function higher(priority: Priority, other: Priority | undefined): Priority {
  return other === 'high' ? other : priority;
}
