import { LeaseLostError } from '@brickyard/runtime';
import { Process } from './process';
import type { World } from './world';

const RESTART_MS = 1000;

/** Keeps one manager running, as a Deployment would. */
export class Supervisor {
  readonly #world: World;
  readonly #metrics: Promise<void>[] = [];
  #process: Process | undefined;
  #starts = 0;
  /** When the present process started, or the next one will. */
  startedMs = 0;
  #cancelStart?: () => void;

  constructor(world: World) {
    this.#world = world;
  }

  start() {
    const world = this.#world;
    world.note(() => 'the manager starts');
    const process = (this.#process = new Process(world, `manager-${++this.#starts}`));
    const ended = (error?: any) => {
      if (error instanceof LeaseLostError) world.tally.add('faults', 'kubernetes: lease lost');
      else if (error) world.report({ invariant: 'convergence', what: `the manager exited: ${error.stack}` });
      if (process === this.#process) this.kill();
    };
    process.run().then(ended, ended);
  }

  /** As `kill -9` does. Requests that were already sent still arrive. */
  kill(downMs = RESTART_MS) {
    const process = this.#process;
    this.#process = undefined;
    this.#cancelStart?.();
    this.startedMs = this.#world.clock.monotonic() + downMs;
    this.#cancelStart = this.#world.clock.after(downMs, () => this.start());
    if (!process) return;
    process.dead = true;
    this.#world.note(() => 'the manager is gone');
    this.#metrics.push(process.metrics().then((text) => this.#world.outputs.add('the metrics', text)));
  }

  /** As SIGTERM does. */
  stop() {
    this.#process?.stop();
  }

  async end() {
    this.kill(Infinity);
    await Promise.all(this.#metrics);
  }
}
