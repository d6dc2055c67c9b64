import type { Scenario } from '../bench';
import { byRoute, say } from '../row';

export const cost: Scenario = {
  name: 'cost',
  work: () => 'Cost of one new Job in that burst',
  target: 'at most 2.2 Databricks requests, 3 writes to the object and 1 Event',
  async run(bench) {
    const { count, requests, writes, events } = await bench.burst();
    return {
      measured: [
        say`${requests.total / count} requests (${byRoute(requests)})`,
        say`${writes / count} writes (${writes}) and ${events / count} Events (${events})`,
      ].join(', '),
      met: requests.total / count <= 2.2 && writes <= 3 * count && events <= count,
    };
  },
};
