/** First in, first out, with removal from the middle, all in constant time. */
class Line<T> {
  readonly #entries = new Map<string, T>();
  /** Kept between calls, since a new iterator would step over every deleted entry again. */
  #head: Iterator<[string, T], undefined> | undefined;

  get size(): number {
    return this.#entries.size;
  }

  get(key: string): T | undefined {
    return this.#entries.get(key);
  }

  push(key: string, value: T): void {
    this.#entries.set(key, value);
  }

  delete(key: string): void {
    this.#entries.delete(key);
    if (this.#entries.size === 0) this.#head = undefined;
  }

  shift(): [key: string, value: T] | undefined {
    if (this.#entries.size === 0) return undefined;
    const first = (this.#head ??= this.#entries.entries()).next().value;
    if (first) this.delete(first[0]);
    return first;
  }
}

const namespaceOf = (key: string): string => key.slice(0, key.indexOf('/') + 1);

/** A line for each namespace, served in turn, so that a flood in one delays another by a single pass. */
export class FairLine {
  readonly #lines = new Line<Line<number>>();

  get isEmpty(): boolean {
    return this.#lines.size === 0;
  }

  push(key: string, now: number): void {
    const line = this.#lines.get(namespaceOf(key)) ?? new Line<number>();
    line.push(key, now);
    this.#lines.push(namespaceOf(key), line);
  }

  delete(key: string): void {
    const line = this.#lines.get(namespaceOf(key));
    line?.delete(key);
    if (line?.size === 0) this.#lines.delete(namespaceOf(key));
  }

  shift(): [key: string, since: number] | undefined {
    const turn = this.#lines.shift();
    const first = turn?.[1].shift();
    if (turn && turn[1].size > 0) this.#lines.push(...turn);
    return first;
  }
}
