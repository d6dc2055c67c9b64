import type { Manager } from '@brickyard/runtime';
import type { Counter } from 'prom-client';
import type { Access } from '../connection/access';
import type { ReferenceGraph } from '../references/graph';
import type { Lookups } from '../references/lookups';
import type { Timings } from '../timings';

/** What all reconcilers of one manager share. */
export interface Environment {
  readonly manager: Manager;
  readonly instanceId: string;
  readonly timings: Timings;
  /** The part of a published rate limit that periodic checks may use. */
  readonly checkShare: number;
  /** From so many Jobs, or active Runs, on one connection, listings watch them. */
  readonly surveyFrom: number;
  readonly access: Access;
  readonly abandoned: Counter<'kind'>;
  readonly lookups: Lookups;
  readonly references: ReferenceGraph;
  readonly concurrencyOf: (kind: string) => number;
}
