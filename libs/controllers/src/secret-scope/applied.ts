import type { SecretScopeSpec, SecretScopeStatus } from '@brickyard/api';
import type { Cache } from '@brickyard/runtime';
import type { DatabricksObject } from '../lifecycle/object';
import type { Content } from '../references/graph';
import { type Secret, secretResource } from '../sources/readable';
import { folded } from './scope';
import { readSources, sourceNames } from './sources';

/** Tells a Run whether a scope holds what its Secrets say now. */
export function appliedSecrets(secrets: Cache<Secret>): Content<DatabricksObject<SecretScopeSpec, SecretScopeStatus>> {
  return {
    sourceType: secretResource,
    sources: secrets,
    sourceNames: ({ spec }) => sourceNames(spec),
    isApplied({ spec, status, metadata: { namespace = '' } }) {
      const sources = readSources(spec, namespace, (name) => secrets.get({ namespace, name }));
      if (sources.kind !== 'sources' || sources.unavailable) return false;
      const written = new Map(status?.secrets?.map(({ key, sourceVersion }) => [folded(key), sourceVersion]));
      return [...sources.values].every(([key, { version }]) => written.get(key) === version);
    },
  };
}
