import type { Scenario } from '../bench';
import { growTo, wave } from '../jobs';
import { say } from '../row';
import { LIFTED } from '../site';

export const growth: Scenario = {
  name: 'growth',
  work: (bench) => say`${bench.scaled(1000)} to ${bench.scaled(10_000)} objects`,
  target: 'time and CPU per object grow by under 30%',
  async run(bench) {
    const site = await bench.population();
    await growTo(site, bench.scaled(6000));
    await site.stopManager();
    const few = await bench.onOwnSite((own) => wave(own, 'growth-few', bench.scaled(1000), LIFTED));
    const many = await wave(site, 'growth-many', bench.scaled(10_000) - site.seen('Job').size, LIFTED);

    const [time, cpu] = (['seconds', 'cpu'] as const).map((field) => {
      const [before, after] = [(few[field] * 1000) / few.count, (many[field] * 1000) / many.count];
      return { ratio: after / before, text: say`${after / before} times (${before} to ${after} ms)` };
    });
    return {
      measured: say`from the first ${few.count} new Jobs to the last ${many.count}: time ${time!.text}, CPU ${cpu!.text}`,
      met: time!.ratio < 1.3 && cpu!.ratio < 1.3,
    };
  },
};
