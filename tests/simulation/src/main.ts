import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { buildSync } from 'esbuild';
import { historyOf } from './history';
import { describeFailure, shrink } from './shrink';
import { simulate } from './simulation';
import { Tally } from './world/tally';

const PROGRESS_EVERY = 500;
/** Nearly all that a history allocates dies with it. */
const WORKER_FLAGS = ['--max-semi-space-size=64'];

function wholeNumber(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 999999999.');
  return Number(text);
}

const options = new Command('npm run simulate --')
  .description('Plays random histories against the real manager, and checks its promises.')
  .option('--histories <count>', 'how many to play', wholeNumber, 10_000)
  .option('--seed <number>', 'the seed of the first; each further one takes the next', wholeNumber, 1)
  .option('--workers <count>', 'how many processes share them', wholeNumber, availableParallelism())
  .option('--shrink <count>', 'how many failures to shrink and print in full', wholeNumber, 1)
  .option('--replay <file>', 'play the history in this JSON file, and print every call')
  .parse()
  .opts();

async function replay(file: string) {
  const { breach } = await simulate(JSON.parse(readFileSync(file, 'utf8')), console.log);
  console.log(breach ? `It breaks "${breach.invariant}": ${breach.what}` : 'Every invariant holds.');
  return !breach;
}

/** Under tsx, every closure pays for keeping its name and every import for a getter. */
function bundleWorker() {
  const folder = mkdtempSync(join(tmpdir(), 'brickyard-simulation-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const outfile = join(folder, 'worker.cjs');
  buildSync({ entryPoints: [join(process.argv[1]!, '../worker.ts')], outfile, bundle: true, platform: 'node' });
  return outfile;
}

function shareInWindows(...groups: (Record<string, number> | undefined)[]) {
  const sum = (name: string) => groups.reduce((total, counts) => total + (counts?.[name] ?? 0), 0);
  const reached = sum('that reached a window');
  return `${((100 * reached) / (reached + sum('that reached none') || 1)).toFixed(2)}%`;
}

async function playAll({ seed: first, histories, workers, shrink: toShrink }: any) {
  const total = new Tally();
  const failures: any[] = [];
  let [next, played] = [first, 0];
  const program = bundleWorker();
  const work = async () => {
    const worker = fork(program, { execArgv: WORKER_FLAGS });
    worker.on('exit', (code) => code === 0 || process.exit(1));
    await once(worker, 'message');
    while (next < first + histories) {
      const seed = next++;
      worker.send(seed);
      const [{ counts, breach }] = await once(worker, 'message');
      total.addAll(counts);
      if (breach) failures.push({ seed, breach });
      if (breach) console.log(`Seed ${seed} breaks "${breach.invariant}": ${breach.what}`);
      if (++played % PROGRESS_EVERY === 0) console.log(`${played} of ${histories} played`);
    }
    worker.disconnect();
  };
  const startedAt = performance.now();
  await Promise.all(Array.from({ length: Math.min(workers, histories) }, work));

  const seconds = (performance.now() - startedAt) / 1000;
  console.log(`\n${total}\n\n${played} histories from seed ${first} in ${seconds.toFixed(1)} s.`);
  const [usual, bare] = ['with', 'without'].map((word) => total.counts[`histories ${word} records`]);
  console.log(`${failures.length} failed, and ${shareInWindows(usual, bare)} reached a window.`);
  console.log(`That is ${shareInWindows(usual)} of those with records, and ${shareInWindows(bare)} of those without.`);
  for (const { seed, breach } of failures.sort((a, b) => a.seed - b.seed).slice(0, toShrink)) {
    console.log(`\n${describeFailure(await shrink(historyOf(seed), breach))}`);
  }
  return failures.length === 0;
}

process.exitCode = (await (options.replay ? replay(options.replay) : playAll(options))) ? 0 : 1;
