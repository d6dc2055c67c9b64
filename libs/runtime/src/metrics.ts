import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

const RESULTS = ['success', 'error', 'requeue', 'requeue_after'] as const;
const BUCKETS = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];

export type ResultLabel = (typeof RESULTS)[number];

interface QueueState {
  readonly depth: number;
  runningForMs(): number[];
}

export interface ControllerMeter {
  added(): void;
  passEnded(result: ResultLabel, waitedMs: number, tookMs: number): void;
}

/** The names and labels are controller-runtime's, so that its dashboards and alerts work. */
export class Metrics {
  readonly #registry: Registry;
  readonly #controllers = new Map<string, { concurrency: number; queue: QueueState }>();
  readonly #passes: Counter;
  readonly #errors: Counter;
  readonly #passSeconds: Histogram;
  readonly #adds: Counter;
  readonly #retries: Counter;
  readonly #queueSeconds: Histogram;
  readonly #workSeconds: Histogram;

  constructor(registry: Registry) {
    this.#registry = registry;
    const registers = [registry];
    const byController = ['controller'];
    const byQueue = ['name', 'controller'];
    const counter = (name: string, help: string, labelNames: string[]): Counter =>
      new Counter({ name, help, labelNames, registers });
    const histogram = (name: string, help: string, labelNames: string[]): Histogram =>
      new Histogram({ name, help, labelNames, registers, buckets: BUCKETS });

    this.#passes = counter('controller_runtime_reconcile_total', 'Passes, by result.', ['controller', 'result']);
    this.#errors = counter('controller_runtime_reconcile_errors_total', 'Passes that failed.', byController);
    this.#passSeconds = histogram('controller_runtime_reconcile_time_seconds', 'Length of a pass.', byController);
    this.#adds = counter('workqueue_adds_total', 'Keys that entered the queue.', byQueue);
    this.#retries = counter('workqueue_retries_total', 'Keys put back after a failure or a conflict.', byQueue);
    this.#queueSeconds = histogram('workqueue_queue_duration_seconds', 'Wait for a worker.', byQueue);
    this.#workSeconds = histogram('workqueue_work_duration_seconds', 'Time that a key held a worker.', byQueue);

    const controllers = this.#controllers;
    const gauge = (name: string, help: string, read: (queue: QueueState, concurrency: number) => number): Gauge => {
      const labelNames = name.startsWith('workqueue_') ? byQueue : byController;
      return new Gauge({
        name,
        help,
        labelNames,
        registers,
        collect() {
          for (const [controller, { queue, concurrency }] of controllers) {
            this.set(Object.fromEntries(labelNames.map((label) => [label, controller])), read(queue, concurrency));
          }
        },
      });
    };
    gauge('controller_runtime_active_workers', 'Passes in progress.', (queue) => queue.runningForMs().length);
    gauge('controller_runtime_max_concurrent_reconciles', 'Workers.', (_queue, concurrency) => concurrency);
    gauge('workqueue_depth', 'Keys that wait for a worker.', (queue) => queue.depth);
    gauge('workqueue_unfinished_work_seconds', 'Summed age of the passes in progress.', (queue) =>
      queue.runningForMs().reduce((seconds, ms) => seconds + ms / 1000, 0),
    );
    gauge('workqueue_longest_running_processor_seconds', 'Age of the oldest pass in progress.', (queue) =>
      queue.runningForMs().reduce((seconds, ms) => Math.max(seconds, ms / 1000), 0),
    );
  }

  /** Every series starts at zero, so that the first failure shows as an increase. */
  forController(controller: string, concurrency: number, queue: QueueState): ControllerMeter {
    if (this.#controllers.has(controller)) throw new Error(`there is already a controller named ${controller}`);
    this.#controllers.set(controller, { concurrency, queue });
    const queueLabels = { name: controller, controller };
    for (const result of RESULTS) this.#passes.inc({ controller, result }, 0);
    this.#errors.inc({ controller }, 0);
    this.#passSeconds.zero({ controller });
    this.#adds.inc(queueLabels, 0);
    this.#retries.inc(queueLabels, 0);
    this.#queueSeconds.zero(queueLabels);
    this.#workSeconds.zero(queueLabels);
    return {
      added: () => this.#adds.inc(queueLabels),
      passEnded: (result, waitedMs, tookMs) => {
        this.#passes.inc({ controller, result });
        if (result === 'error') this.#errors.inc({ controller });
        if (result === 'error' || result === 'requeue') this.#retries.inc(queueLabels);
        this.#passSeconds.observe({ controller }, tookMs / 1000);
        this.#queueSeconds.observe(queueLabels, waitedMs / 1000);
        this.#workSeconds.observe(queueLabels, tookMs / 1000);
      },
    };
  }

  forLease(name: string, isLeading: () => boolean): void {
    new Gauge({
      name: 'leader_election_master_status',
      help: '1 while this process holds the lease, else 0.',
      labelNames: ['name'],
      registers: [this.#registry],
      collect() {
        this.set({ name }, Number(isLeading()));
      },
    });
  }
}
