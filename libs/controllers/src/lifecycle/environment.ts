import type { Clock } from '@brickyard/clock';
import type { KubeApi, Manager } from '@brickyard/runtime';
import type { Counter } from 'prom-client';
import type { Access } from '../connection/access';
import type { ReferenceGraph } from '../references/graph';
import type { Lookups } from '../references/lookups';
import type { Timings } from '../timings';
import type { MissingObjects } from './missing';

/** All that a pass needs besides its object, which a preview can give as well as a manager. */
export interface PassEnvironment {
  readonly manager: { readonly clock: Clock; readonly kube: Pick<KubeApi, 'get' | 'servedVerbs'> };
  readonly instanceId: string;
  readonly timings: Timings;
  readonly access: Pick<Access, 'clientFor'>;
  readonly lookups: Lookups;
  readonly references: ReferenceGraph;
  readonly missing?: MissingObjects;
  /** Set if nothing will be written. A preview signs in as its caller, but decides as the manager's principal. */
  readonly preview?: { readonly principal: string };
}

/** What all reconcilers of one manager share. */
export interface Environment extends PassEnvironment {
  readonly manager: Manager;
  /** The part of a published rate limit that periodic checks may use. */
  readonly checkShare: number;
  /** From so many Jobs, or active Runs, on one connection, listings watch them. */
  readonly surveyFrom: number;
  readonly access: Access;
  readonly missing: MissingObjects;
  readonly abandoned: Counter<'kind'>;
  readonly concurrencyOf: (kind: string) => number;
}
