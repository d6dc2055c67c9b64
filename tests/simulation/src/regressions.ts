import type { History } from './history';

/** Shrunk histories that once broke an invariant, by the promise that each now keeps. */
export const regressions: Record<string, History> = {
  'a cluster that is adopted in the place of a vanished one is not stopped': {
    seed: 153,
    steps: [
      { do: 'apply', kind: 'Cluster', name: 'a' },
      { do: 'someone creates a namesake', kind: 'Cluster', name: 'a', markedByRival: true, thenMs: 1000 },
      { do: 'delete in the UI', kind: 'Cluster', name: 'a', thenMs: 3000 },
      { do: 'someone creates a namesake', kind: 'Cluster', name: 'a', thenMs: 3000 },
      { do: 'adopt', kind: 'Cluster', name: 'a' },
    ],
  },
};
