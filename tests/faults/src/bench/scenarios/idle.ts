import type { Scenario } from '../bench';
import { growTo } from '../jobs';
import { byRoute, say } from '../row';

export const idle: Scenario = {
  name: 'idle',
  work: (bench) => say`${bench.scaled(4000)} idle Jobs, none foreign and no run starting`,
  target: 'at most 1 request per job per hour; no write to Kubernetes; under 5% of a core',
  async run(bench) {
    const site = await bench.population();
    await growTo(site, bench.scaled(4000));
    const { seconds, requests, writes, events, cpu } = await site.countAtRest('idle');
    const hourly = (requests.total / site.seen('Job').size / seconds) * 3600;
    return {
      measured: [
        say`${hourly} requests per job per hour (in ${seconds} s: ${byRoute(requests)})`,
        say`${writes + events} writes`,
        say`${(cpu / seconds) * 100}% of a core`,
      ].join('; '),
      // A manager that asks nothing sees no drift.
      met: hourly > 0 && hourly <= 1 && writes + events === 0 && cpu / seconds < 0.05,
    };
  },
};
