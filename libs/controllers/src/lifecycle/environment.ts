import type { Manager } from '@brickyard/runtime';
import type { Connections } from '../connection/connections';
import type { ReferenceGraph } from '../references/graph';
import type { Timings } from '../timings';

/** What all reconcilers of one manager share. */
export interface Environment {
  readonly manager: Manager;
  readonly instanceId: string;
  readonly timings: Timings;
  readonly connections: Connections;
  readonly references: ReferenceGraph;
  readonly concurrencyOf: (kind: string) => number;
}
