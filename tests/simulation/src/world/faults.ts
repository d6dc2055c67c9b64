import type { Fault } from '@brickyard/fake-databricks';
import type { World } from './world';

/** What one fault does to one call. */
export interface Effect {
  crash?: 'before' | 'after';
  /** The caller never connects. */
  refused?: boolean;
  /** Extra time on the way there, and on the way back. */
  outMs?: number;
  backMs?: number;
  /** The answer of Databricks. */
  reply?: (request: { body?: string; headers: Record<string, string> }) => Fault;
  /** The answer of the API server. No status is no answer. */
  error?: { status?: number; afterActing?: boolean };
  /** Someone else writes to the object first. */
  conflict?: boolean;
}

const CRASHES = { 'crash before': { crash: 'before' }, 'crash after': { crash: 'after' } } as const;

export const EFFECTS: Record<'databricks' | 'kubernetes', Record<string, Effect>> = {
  databricks: {
    ...CRASHES,
    refused: { refused: true },
    'lost request': { reply: () => ({ kind: 'drop' }) },
    'lost reply': { reply: () => ({ kind: 'drop', afterActing: true }) },
    '429': { reply: () => ({ kind: 'throttle', retryAfterSeconds: 7 }) },
    '503 before acting': { reply: () => ({ kind: 'error', status: 503 }) },
    '500 after acting': { reply: () => ({ kind: 'error', status: 500, afterActing: true }) },
    '500 that quotes the request': {
      reply: ({ body, headers }) => ({ kind: 'error', status: 500, message: `${headers.authorization} ${body}` }),
    },
    'login page': { reply: () => ({ kind: 'html' }) },
    'login redirect': { reply: () => ({ kind: 'loginRedirect' }) },
    "proxy's 404": { reply: () => ({ kind: 'proxyNotFound' }) },
    "gateway's 504 after acting": { reply: () => ({ kind: 'html', status: 504, afterActing: true }) },
    'slow request': { outMs: 15_000 },
    'slow reply': { backMs: 15_000 },
    'request past the deadline': { outMs: 65_000 },
    'reply past the deadline': { backMs: 65_000 },
  },
  kubernetes: {
    ...CRASHES,
    'lost reply': { error: { afterActing: true } },
    '429': { error: { status: 429 } },
    '500 before acting': { error: { status: 500 } },
    '504 after acting': { error: { status: 504, afterActing: true } },
    conflict: { conflict: true },
    'slow request': { outMs: 15_000 },
    'slow reply': { backMs: 15_000 },
  },
};

export type Side = keyof typeof EFFECTS;

interface Trap {
  side: Side;
  fault: string;
  /** A class of calls, such as `write`. */
  on: string;
  /** So many such calls pass first. */
  skip: number;
  times: number;
}

/** Decides which call meets which fault. */
export class Faults {
  readonly #world: World;
  #traps: Trap[] = [];
  #storm = { untilMs: 0, percent: 0 };
  #staleness = { untilMs: 0, lagMs: 0 };
  #emptiness = { untilMs: 0, sparesRecords: false };

  constructor(world: World) {
    this.#world = world;
  }

  get watchLagMs() {
    const { untilMs, lagMs } = this.#staleness;
    if (this.#world.clock.monotonic() >= untilMs) return 0;
    this.#world.tally.add('faults', 'kubernetes: late watch event');
    return lagMs;
  }

  arm(trap: Trap) {
    const known = Object.keys(EFFECTS[trap.side]);
    if (!known.includes(trap.fault)) {
      throw new Error(`There is no fault "${trap.fault}". There are: ${known.join(', ')}`);
    }
    this.#traps.push({ ...trap });
  }

  storm(percent: number, forMs: number) {
    this.#storm = { percent, untilMs: this.#world.clock.monotonic() + forMs };
  }

  lagWatches(lagMs: number, forMs: number) {
    this.#staleness = { lagMs, untilMs: this.#world.clock.monotonic() + forMs };
  }

  hideEverything(forMs: number, sparesRecords: boolean) {
    this.#emptiness = { sparesRecords, untilMs: this.#world.clock.monotonic() + forMs };
  }

  /** Whether a read that arrives now is answered as in an empty workspace. */
  hides({ isOnRecord }: { isOnRecord: boolean }) {
    const { untilMs, sparesRecords } = this.#emptiness;
    if (this.#world.clock.monotonic() >= untilMs || (isOnRecord && sparesRecords)) return false;
    this.#world.tally.add('faults', 'databricks: false "not found"');
    return true;
  }

  stop() {
    this.#traps = [];
    this.#storm.untilMs = this.#staleness.untilMs = this.#emptiness.untilMs = 0;
  }

  draw(side: Side, classes: string[]): Effect {
    const fault = this.#sprung(side, classes) ?? this.#stormy(side);
    const effect = fault === undefined ? undefined : EFFECTS[side][fault];
    if (!effect || (effect.conflict && !classes.includes('write'))) return {};
    this.#world.tally.add('faults', `${side}: ${fault}`);
    this.#world.note(() => `FAULT ${side}: ${fault}`);
    return effect;
  }

  #sprung(side: Side, classes: string[]) {
    for (const trap of this.#traps) {
      if (trap.side !== side || trap.times === 0 || !classes.includes(trap.on) || trap.skip-- > 0) continue;
      trap.times -= 1;
      return trap.fault;
    }
    return undefined;
  }

  #stormy(side: Side) {
    const { clock } = this.#world;
    if (clock.monotonic() >= this.#storm.untilMs || clock.random() * 100 >= this.#storm.percent) return undefined;
    const faults = Object.keys(EFFECTS[side]);
    return faults[Math.floor(clock.random() * faults.length)];
  }
}
