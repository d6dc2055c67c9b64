import { aNotebookTask, aRun } from '@brickyard/test-kit';
import type { Scenario } from '../bench';
import { inParallel, range } from '../pacing';
import { byRoute, say } from '../row';
import { LIFTED } from '../site';

export const generated: Scenario = {
  name: 'generated',
  work: (bench) => say`Starting ${bench.scaled(5000)} Runs with generateName, limits lifted`,
  target: 'no request about an ownership record',
  run: (bench) =>
    bench.onOwnSite(async (site) => {
      await site.startManager('generated', LIFTED);
      const count = bench.scaled(5000);
      const run = aRun('', { submit: { tasks: [aNotebookTask('main')] } });
      const cpu = site.cpuMeter();
      const { requests, writes, events } = await site.count(async () => {
        const names: string[] = [];
        await inParallel(range(0, count), async () => {
          names.push((await site.kube.create({ ...run, metadata: { generateName: 'run-' } })).metadata.name);
        });
        await site.until('each Run to start', () => names.every((name) => site.seen('Run').get(name)?.id), 500);
      });
      return {
        measured: say`${byRoute(requests)}; ${writes / count} writes and ${events / count} Events each (CPU ${cpu()} s)`,
        met: requests.aboutRecords === 0,
      };
    }),
};
