import type { Timeline } from './timeline';

/** A map whose listing shows each write only after a delay, while a read by key sees it at once. */
export class LaggingMap<T> {
  readonly #timeline: Timeline;
  readonly #lagMs: () => number;
  readonly #current = new Map<string, T>();
  readonly #listed = new Map<string, T>();
  readonly #listedWrite = new Map<string, number>();
  #writes = 0;

  constructor(timeline: Timeline, lagMs: () => number) {
    this.#timeline = timeline;
    this.#lagMs = lagMs;
  }

  get size(): number {
    return this.#current.size;
  }

  get(key: string): T | undefined {
    return this.#current.get(key);
  }

  values(): T[] {
    return [...this.#current.values()];
  }

  listed(): T[] {
    return [...this.#listed.values()];
  }

  set(key: string, value: T): void {
    this.#current.set(key, value);
    this.#publish(key, () => this.#listed.set(key, value));
  }

  delete(key: string): void {
    this.#current.delete(key);
    this.#publish(key, () => this.#listed.delete(key));
  }

  #publish(key: string, apply: () => void): void {
    const write = ++this.#writes;
    this.#timeline.after(this.#lagMs(), () => {
      // When the lag shrinks, a later write overtakes an earlier one.
      if (write < (this.#listedWrite.get(key) ?? 0)) return;
      this.#listedWrite.set(key, write);
      apply();
    });
  }
}
