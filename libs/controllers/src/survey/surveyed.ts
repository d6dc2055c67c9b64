import type { Workspace } from '../connection/connect';
import type { Environment } from '../lifecycle/environment';
import type { DatabricksObject } from '../lifecycle/object';

/** An entry agrees with the object, does not show enough to tell, or differs in a way that the text stands for. */
export type Sighting = 'agrees' | 'unseen' | { readonly differs: string };

/** One connection's turn. */
export interface Round<O> {
  readonly environment: Environment;
  readonly workspace: Workspace;
  /** By remote id. */
  readonly members: ReadonlyMap<string, O>;
  memberWithOwnerKey(key: string): O | undefined;
  /** When the last whole round began, in epoch milliseconds. */
  readonly previousAt: number | undefined;
}

/** How a kind's objects can be watched through one listing, where that is cheaper than reading each. */
export interface Surveyed<O extends DatabricksObject, Entry extends { readonly id: string }> {
  readonly pageSize: number;
  intervalMs(environment: Environment): number;
  pagesPerSecond(environment: Environment): number;
  /** Whether it is at rest, so that only a change in Databricks could give it something to do. */
  isEligible(object: O, now: number): boolean;
  list(workspace: Workspace): AsyncIterable<Entry>;
  sight(entry: Entry, object: O, round: Round<O>): Sighting | Promise<Sighting>;
  /** The member that has to hear of an entry which is no member's own. */
  concerned?(entry: Entry, round: Round<O>): O | undefined;
  /** The members that need a read for a reason that the listing does not show. Undefined if that is too dear to tell. */
  alsoChanged?(round: Round<O>): Promise<Iterable<O> | undefined>;
}
