import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { aJob, aNotebookTask } from '@brickyard/test-kit';
import { kubeWrites } from './kube-writes';
import { inParallel, range } from './pacing';
import { type Conditions, LIFTED, type Site } from './site';

export const SETTINGS = {
  max_concurrent_runs: 1,
  tasks: [
    aNotebookTask('extract'),
    aNotebookTask('transform', { depends_on: [{ task_key: 'extract' }] }),
    aNotebookTask('load', { depends_on: [{ task_key: 'transform' }] }),
  ],
};

export const jobName = (number: number) => `job-${String(number).padStart(5, '0')}`;

export const benchJob = (name: string) => aJob(name, SETTINGS);

/** Adds Jobs to Kubernetes, and gives their names. */
export async function declareJobs(site: Site, count: number) {
  const present = site.seen('Job').size;
  const names = range(present, present + count).map(jobName);
  await inParallel(names, (name) => site.kube.create(benchJob(name)));
  await site.until('the watch to catch up', () => site.seen('Job').size === present + count);
  return names;
}

/** Events trail the Ready that they tell of. */
async function writesToEnd({ controlPlane }: Site) {
  let before;
  for (let tries = 0; tries < 30; tries++) {
    const now = await kubeWrites(controlPlane);
    if (isDeepStrictEqual(now, before)) return;
    before = now;
    await sleep(1000);
  }
}

/**
 * New Jobs, from the moment that a new manager's workers run until the last is Ready. They are declared before it
 * starts, so that the cost of declaring them is in no figure.
 */
export async function wave(site: Site, label: string, count: number, conditions: Conditions) {
  await site.stopManager();
  const jobsBefore = await site.fake.call('countJobs');
  const names = await declareJobs(site, count);
  const timing = { seconds: 0, cpu: 0 };
  const counts = await site.count(async () => {
    await site.startManager(label, conditions);
    const [start, cpu] = [performance.now(), site.cpuMeter()];
    timing.seconds = ((await site.reached('Job', names)) - start) / 1000;
    timing.cpu = cpu();
    await writesToEnd(site);
  });
  assert.equal((await site.fake.call('countJobs')) - jobsBefore, count, 'Databricks lacks one job for each Job');
  return { ...counts, ...timing, count };
}

export async function growTo(site: Site, total: number) {
  const lacking = total - site.seen('Job').size;
  if (lacking > 0) await wave(site, 'fill', lacking, LIFTED);
}
