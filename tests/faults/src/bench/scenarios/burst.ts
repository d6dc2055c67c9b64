import { bareClient } from '../baseline';
import type { Scenario } from '../bench';
import { wave } from '../jobs';
import { say } from '../row';
import { LIFTED } from '../site';

export const burst: Scenario = {
  name: 'burst',
  work: (bench) => say`${bench.scaled(2000)} new Jobs to Ready, limits lifted, 20 ms latency`,
  target: 'within 1.5 times a bare keep-alive client; 100 ms of latency adds under 25%',
  async run(bench) {
    const bare = await bench.onOwnSite((site) => bareClient(site, bench.scaled(2000)));
    const near = await bench.burst();
    const far = await wave(await bench.population(), 'burst-100ms', near.count, { ...LIFTED, latencyMs: 100 });
    const [ratio, added] = [near.seconds / bare.seconds, far.seconds / near.seconds - 1];
    return {
      measured: [
        say`${ratio} times: ${near.seconds} s (CPU ${near.cpu} s) against ${bare.seconds} s (CPU ${bare.cpu} s)`,
        say`100 ms adds ${added * 100}%: ${far.seconds} s (CPU ${far.cpu} s)`,
      ].join('; '),
      met: ratio <= 1.5 && added < 0.25,
    };
  },
};
