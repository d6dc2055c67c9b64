import { format, type History } from './history';
import type { Breach } from './invariants/breach';
import { simulate } from './simulation';

const without = (object, field) => Object.fromEntries(Object.entries(object).filter(([name]) => name !== field)) as any;

/** What an action cannot do without. */
const REQUIRED = ['do', 'kind', 'name', 'edit', 'fault', 'on', 'key', 'by', 'percent', 'seconds', 'lagSeconds'];

/** Each way to make it simpler, boldest first. */
function simpler(history: History): History[] {
  const { steps } = history;
  const withoutSteps = (size: number) =>
    Array.from({ length: Math.ceil(steps.length / size) }, (_, index) => ({
      ...history,
      steps: steps.toSpliced(index * size, size),
    })).reverse();
  return [
    ...[8, 3, 1].flatMap(withoutSteps),
    ...Object.keys(history)
      .filter((field) => field !== 'seed' && field !== 'steps')
      .map((field) => without(history, field)),
    ...['switches', 'timings'].flatMap((group) =>
      Object.keys(history[group] ?? {}).map((field) => ({ ...history, [group]: without(history[group], field) })),
    ),
    ...steps.flatMap((step, index) =>
      Object.keys(step)
        .filter((field) => !REQUIRED.includes(field))
        .map((field) => ({ ...history, steps: steps.with(index, without(step, field)) })),
    ),
  ];
}

/** Drops steps, switches and fields for as long as the same invariant still breaks. */
export async function shrink(history: History, breach: Breach) {
  let smallest = { history, breach };
  for (let before; before !== smallest;) {
    before = smallest;
    for (let index = 0, candidate; (candidate = simpler(smallest.history)[index]);) {
      const found = (await simulate(candidate)).breach;
      if (found?.invariant === breach.invariant) smallest = { history: candidate, breach: found };
      else index += 1;
    }
  }
  return smallest;
}

export function describeFailure({ history, breach }: { history: History; breach: Breach }) {
  return [
    `Seed ${history.seed} breaks "${breach.invariant}": ${breach.what}`,
    format(history),
    `Find it again:       npm run simulate -- --seed ${history.seed} --histories 1`,
    'Follow every call:   npm run simulate -- --replay FILE, with the JSON above in FILE',
  ].join('\n');
}
