import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { type Databricks, DatabricksError, type JsonObject } from '@brickyard/databricks';
import { collect } from '../collect';
import { COMPUTE_MS, isOver, type Waiting } from './waiting';
import type { Wire } from './wire';

interface Thing {
  label: string;
  create(): Promise<string>;
  /** Learns the id after a create whose result is unknown. */
  find(): Promise<string>;
  remove(id: string): Promise<unknown>;
}

/** Creates things, and removes those and nothing else. Its waits and calls go on after an interruption. */
export class Belongings {
  readonly prefix = `brickyard-conformance-${randomBytes(6).toString('hex')}`;
  readonly #api: Databricks;
  readonly #wire: Wire;
  readonly #wait: Waiting;
  readonly #interrupted: AbortSignal;
  readonly #ids = new Set<string>();
  readonly #deletedJobs = new Set<string>();
  readonly #removals: { label: string; remove(): Promise<unknown> }[] = [];

  constructor(api: Databricks, wire: Wire, wait: Waiting, interrupted: AbortSignal) {
    this.#api = api;
    this.#wire = wire;
    this.#wait = wait;
    this.#interrupted = interrupted;
  }

  name(suffix: string): string {
    return `${this.prefix}-${suffix}`;
  }

  job(suffix: string, settings: JsonObject): Promise<string> {
    const { jobs } = this.#api;
    const name = this.name(suffix);
    return this.#own({
      label: `job ${name}`,
      create: () => jobs.create({ ...settings, name }),
      find: () => this.#search(() => jobs.list(), 'name', name),
      remove: async (id) => this.#deletedJobs.has(id) || this.deleteJob(id),
    });
  }

  /** It is not deleted again at the end, since that may be refused as forbidden. */
  async deleteJob(id: string): Promise<void> {
    await this.#api.jobs.delete(id);
    this.#deletedJobs.add(id);
  }

  cluster(suffix: string, spec: JsonObject): Promise<string> {
    const { clusters } = this.#api;
    const name = this.name(suffix);
    return this.#own({
      label: `cluster ${name}`,
      create: () => clusters.create({ ...spec, cluster_name: name }),
      find: () => this.#search(() => clusters.list(), 'cluster_name', name),
      remove: (id) => clusters.permanentDelete(id),
    });
  }

  scope(suffix: string, settings: JsonObject): Promise<string> {
    const { secrets } = this.#api;
    const name = this.name(suffix);
    return this.#own({
      label: `scope ${name}`,
      create: () => secrets.createScope(name, settings).then(() => name),
      find: async () => name,
      remove: (id) => secrets.deleteScope(id),
    });
  }

  pipeline(suffix: string, spec: JsonObject): Promise<string> {
    return this.#namedUniquely('pipeline', this.#api.pipelines, suffix, spec);
  }

  warehouse(suffix: string, spec: JsonObject): Promise<string> {
    return this.#namedUniquely('warehouse', this.#api.warehouses, suffix, spec);
  }

  /** `create` must not overwrite, and the path must have one of our names in it. */
  path(
    store: Pick<Databricks['files'], 'stat' | 'delete'>,
    path: string,
    create: () => Promise<void>,
  ): Promise<string> {
    assert(path.includes(this.prefix));
    return this.#own({
      label: path,
      create: () => create().then(() => path),
      find: async () => path,
      async remove() {
        await store.delete(path);
        assert.equal(await store.stat(path), undefined, 'It is still there after its deletion');
      },
    });
  }

  /** Has Databricks keep one of our jobs running. The runs that it starts are ours too. */
  async runContinuously(jobId: string, settings: JsonObject): Promise<void> {
    const { jobs, runs } = this.#api;
    const set = (pause_status) => jobs.reset(jobId, { ...settings, continuous: { pause_status } }).then(() => jobId);
    await this.#own({
      label: 'runs of the continuous job',
      create: () => set('UNPAUSED'),
      find: async () => jobId,
      remove: async () => {
        await set('PAUSED');
        await runs.cancelAll(jobId);
        for (const { id } of await runs.recent(jobId, 100)) await this.deleteRun(id);
      },
    });
  }

  /** A run of a job if the request has a `job_id`, else a submitted one. */
  run(request: JsonObject, token: string = randomUUID()): Promise<string> {
    const { runs } = this.#api;
    const start = async () =>
      request.job_id
        ? ((await runs.runNow(request, token)) ?? assert.fail('run-now named no run'))
        : runs.submit({ ...request, run_name: this.name('run') }, token);
    return this.#own({
      label: `run of ${this.prefix}`,
      create: start,
      find: start,
      remove: (id) => this.deleteRun(id),
    });
  }

  async deleteRun(id: string): Promise<void> {
    const { runs } = this.#api;
    await runs.cancel(id);
    await this.#wait.until('the run has ended', async () => isOver(await runs.get(id)), COMPUTE_MS);
    if (!(await runs.get(id))) return;
    const { status } = await this.#wire.request('/api/2.2/jobs/runs/delete', { body: { run_id: BigInt(id) } });
    assert(status === 200 || !(await runs.get(id)), `runs/delete answered ${status}`);
  }

  /** Newest first. Gives what may be left. */
  async removeAll(): Promise<string[]> {
    const left: string[] = [];
    for (const { label, remove } of this.#removals.splice(0).reverse()) {
      await remove().catch((error) => left.push(`${label}: ${error.message}`));
    }
    return left;
  }

  #namedUniquely(noun: string, api: Databricks['pipelines' | 'warehouses'], suffix: string, spec: JsonObject) {
    const name = this.name(suffix);
    return this.#own({
      label: `${noun} ${name}`,
      create: () => api.create({ ...spec, name }),
      find: () => this.#search(() => api.list(), 'name', name),
      remove: async (id) => {
        await api.delete(id);
        await this.#wait.until(`the ${noun} is gone`, async () => !(await api.get(id)), COMPUTE_MS);
      },
    });
  }

  async #own({ label, create, find, remove }: Thing): Promise<string> {
    this.#interrupted.throwIfAborted();
    try {
      const id = await create();
      this.#ids.add(id);
      this.#removals.push({ label: label === id ? id : `${label} (${id})`, remove: () => remove(id) });
      return id;
    } catch (error) {
      const didNothing = error instanceof DatabricksError && !error.mayHaveActed;
      if (!didNothing) this.#removals.push({ label, remove: () => find().then(remove) });
      throw error;
    }
  }

  async #search(list: () => AsyncIterable<{ id: string; settings: JsonObject }>, field: string, name: string) {
    let found;
    await this.#wait.until('a listing shows whether it was created', async () => {
      found = (await collect(list())).find(({ id, settings }) => settings[field] === name && !this.#ids.has(id));
      return found;
    });
    return found.id;
  }
}
