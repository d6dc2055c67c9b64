import { aCluster, aScope, aSecret } from '@brickyard/test-kit';
import type { Scenario } from '../bench';
import { inParallel, range, secondsSince } from '../pacing';
import { say } from '../row';
import { LIFTED, type Site } from '../site';

const KEYS = range(0, 20).map((number) => `key-${number}`);
const ROTATIONS = 5;

const secretOf = (name: string) => aSecret(name, Object.fromEntries(KEYS.map((key) => [key, `${name}-${key}`])));

async function secondsToRotate(site: Site, name: string) {
  const start = performance.now();
  await site.kube.patch(secretOf(name), { stringData: { 'key-0': 'rotated' } });
  await site.until(
    `the rotation of ${name}`,
    async () => (await site.fake.call('secret', name, 'key-0')) === 'rotated',
  );
  return secondsSince(start);
}

export const scopes: Scenario = {
  name: 'scopes',
  work: (bench) => say`${bench.scaled(100)} idle scopes of ${KEYS.length} keys; ${bench.scaled(200)} idle clusters`,
  target: 'no write; a rotated Secret lands within 2 s',
  run: (bench) =>
    bench.onOwnSite(async (site) => {
      const names = range(0, bench.scaled(100)).map((number) => `scope-${number}`);
      const clusters = range(0, bench.scaled(200)).map((number) => `cluster-${number}`);
      const manifests = [
        ...names.flatMap((name) => [secretOf(name), aScope(name, { secretsFrom: [{ secretRef: { name } }] })]),
        ...clusters.map((name) => aCluster(name)),
      ];
      await inParallel(manifests, (manifest) => site.kube.create(manifest));
      await site.startManager('scopes-fill', LIFTED);
      await site.reached('SecretScope', names);
      await site.reached('Cluster', clusters);

      const { seconds, requests, writes, events } = await site.countAtRest('scopes');
      const cpu = site.cpuMeter();
      const times: number[] = [];
      for (const name of names.slice(-ROTATIONS)) times.push(await secondsToRotate(site, name));
      const slowest = Math.max(...times);
      return {
        measured: [
          say`${requests.writes} writes to Databricks and ${writes + events} to Kubernetes in ${seconds} s (${requests.total} requests)`,
          say`the slowest of ${times.length} rotations ${slowest} s (CPU ${cpu()} s for all)`,
        ].join('; '),
        met: requests.writes + writes + events === 0 && slowest <= 2,
      };
    }),
};
