import type { Scenario } from '../bench';
import { SETTINGS, wave } from '../jobs';
import { byRoute, say } from '../row';
import { SHIPPED } from '../site';

const OURS = 20;
const READS_BY_ID = 2;

export const foreign: Scenario = {
  name: 'foreign',
  work: (bench) => say`${OURS} of our Jobs among ${bench.scaled(10_000)} foreign ones`,
  target: `no dearer than reading ours by id: ${READS_BY_ID} requests per Job and interval, for the job and its runs`,
  run: (bench) =>
    bench.onOwnSite(async (site) => {
      await site.fake.call('createJobs', bench.scaled(10_000), SETTINGS);
      const creation = await wave(site, 'foreign', OURS, SHIPPED);
      const { requests, seconds } = await site.countAtRest('foreign');
      const each = requests.total / OURS / ((seconds * 1000) / bench.options.driftMs);
      return {
        measured: [
          say`${each} requests per Job and interval (in ${seconds} s: ${byRoute(requests)})`,
          say`creating ours took ${creation.requests.total} requests`,
        ].join('; '),
        met: each > 0 && each <= READS_BY_ID,
      };
    }),
};
