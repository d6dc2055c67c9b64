import type { SecretScopeSpec, SecretScopeStatus } from '@brickyard/api';
import type { JsonObject, ScopeDetails, SecretDetails } from '@brickyard/databricks';
import type { Remote, Subject } from '../lifecycle/adapter';
import type { Pass } from '../lifecycle/pass';
import type { Sources } from './sources';

export type ScopePass = Pass<SecretScopeSpec, SecretScopeStatus>;

export interface RemoteScope extends Remote {
  readonly keyVault?: ScopeDetails['keyVault'];
  /** By `folded` key, without the markers. Empty for a Key Vault scope, whose keys are the vault's. */
  readonly secrets: ReadonlyMap<string, SecretDetails>;
  readonly markerKeys: readonly string[];
}

export type ScopeSubject = Subject<ScopePass, RemoteScope>;

export interface DesiredScope {
  readonly name: string;
  readonly settings: JsonObject;
  readonly sources: Sources;
}

/** Whether the write that started this stopwatch is too recent for a listing to be sure to show it. */
export function mayStillLag({ stopwatches, timings }: ScopePass, stopwatch: string): boolean {
  return (stopwatches.elapsed(stopwatch) ?? Infinity) < timings.createSettle;
}

/** Databricks ignores case in the names of scopes, keys and principals. */
export function folded(name: string): string {
  return name.toLowerCase();
}
