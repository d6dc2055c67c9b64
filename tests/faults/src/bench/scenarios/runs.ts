import { setTimeout as sleep } from 'node:timers/promises';
import { defaultTimings } from '@brickyard/controllers';
import { aNotebookTask, aRun } from '@brickyard/test-kit';
import type { Scenario } from '../bench';
import { inParallel, range, spreadOver } from '../pacing';
import { say } from '../row';
import { SHIPPED, type Site } from '../site';

const { runPoll } = defaultTimings;
const SHORT_RUNS_MS = [500, 2000, 4000];

async function startRuns(site: Site, names: string[]) {
  await inParallel(names, (name) => site.kube.create(aRun(name, { submit: { tasks: [aNotebookTask('main')] } })));
  await site.reached('Run', names, 'Running');
}

async function secondsToSeeEnding(site: Site, name: string) {
  const endedAt = performance.now();
  await site.fake.call('finishRun', site.seen('Run').get(name)!.id!);
  await site.until(`Run ${name} to succeed`, () => site.seen('Run').get(name)!.reason === 'Succeeded', 500);
  return (site.seen('Run').get(name)!.at - endedAt) / 1000;
}

async function slowestLoneRun(site: Site) {
  const times: number[] = [];
  for (const ms of SHORT_RUNS_MS) {
    await startRuns(site, [`lone-${ms}`]);
    await sleep(ms);
    times.push(await secondsToSeeEnding(site, `lone-${ms}`));
  }
  return Math.max(...times);
}

export const runs: Scenario = {
  name: 'runs',
  work: (bench) => say`${bench.scaled(1000)} active Runs`,
  target:
    'each ending seen within 15 s, for at most 5 requests a second plus a read for each ending; a lone short Run within 3 s; finished Runs cost nothing',
  run: (bench) =>
    bench.onOwnSite(async (site) => {
      await site.startManager('runs', SHIPPED);
      const lone = await slowestLoneRun(site);

      const names = range(0, bench.scaled(1000)).map((number) => `run-${number}`);
      await startRuns(site, names);
      await sleep(runPoll);
      const cpu = site.cpuMeter();
      const active = await site.count(() => sleep(2 * runPoll));
      let slowest = 0;
      const ending = await site.count(async () => {
        slowest = Math.max(...(await spreadOver(2 * runPoll, names, (name) => secondsToSeeEnding(site, name))));
      });
      const cpuSpent = cpu();
      await sleep(runPoll / 2);
      const finished = await site.count(() => sleep(1.5 * runPoll));

      const activeRate = active.requests.total / active.seconds;
      const endingRate = (ending.requests.total - names.length) / ending.seconds;
      const afterwards = finished.requests.total + finished.writes + finished.events;
      return {
        measured: [
          say`the slowest ending ${slowest} s, ${(slowest * 1000) / runPoll} poll intervals (CPU ${cpuSpent} s in ${active.seconds + ending.seconds} s)`,
          say`${activeRate} requests a second, and ${endingRate} besides those reads while they end`,
          say`a lone Run ${lone} s`,
          say`${afterwards} requests and writes in ${finished.seconds} s afterwards`,
        ].join('; '),
        met: slowest <= 15 && Math.max(activeRate, endingRate) <= 5 && lone <= 3 && afterwards === 0,
      };
    }),
};
