import { historyOf } from './history';
import { simulate } from './simulation';

async function play(seed: number) {
  const { breach, tally } = await simulate(historyOf(seed)).catch((cause) => {
    throw new Error(`The simulation itself failed on seed ${seed}`, { cause });
  });
  return { counts: tally.counts, breach: breach && { invariant: breach.invariant, what: breach.what } };
}

process.on('message', (seed: number) => void play(seed).then((result) => process.send!(result)));
process.send!('ready');
