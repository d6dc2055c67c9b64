import type { Scenario } from '../bench';
import { growTo, SETTINGS } from '../jobs';
import { range, secondsSince, spreadOver } from '../pacing';
import { say } from '../row';
import type { Site } from '../site';

const CHANGES = 20;

async function secondsToRepair(site: Site, name: string, change: 'edit' | 'delete') {
  const id = () => site.seen('Job').get(name)!.id ?? '';
  const start = performance.now();
  if (change === 'delete') await site.fake.call('deleteJob', id());
  else await site.fake.call('editJob', id(), { tasks: SETTINGS.tasks.map((task) => ({ ...task, max_retries: 7 })) });
  const isRepaired = async () => (await site.fake.call('jobSettings', id()))?.tasks.every((task) => !task.max_retries);
  await site.until(`the repair of ${name}`, isRepaired, 200);
  return secondsSince(start);
}

export const drift: Scenario = {
  name: 'drift',
  work: (bench) => say`A UI edit or delete among ${bench.scaled(4000)} Jobs`,
  target: 'repaired within the drift interval plus 15 s',
  async run(bench) {
    const { driftMs } = bench.options;
    const site = await bench.population();
    await growTo(site, bench.scaled(4000));
    // A job that vanishes sooner after its create is taken for one that Databricks does not show yet.
    await site.settle('drift', 2);
    const all = [...site.seen('Job').keys()].sort();
    const names = new Set(range(0, CHANGES).map((index) => all[Math.floor((all.length * index) / CHANGES)]!));
    const cpu = site.cpuMeter();
    const times = await spreadOver(driftMs, [...names], (name, index) =>
      secondsToRepair(site, name, index % 2 ? 'delete' : 'edit'),
    );
    const [edit, deletion] = [0, 1].map((parity) => Math.max(0, ...times.filter((_, index) => index % 2 === parity)));
    const worst = Math.max(...times);
    return {
      measured: say`the slowest of ${times.length} took ${(worst * 1000) / driftMs} intervals: an edit ${edit!} s, a delete ${deletion!} s (CPU ${cpu()} s)`,
      met: worst <= driftMs / 1000 + 15,
    };
  },
};
