import { type SecretScope, secretScopeResource } from '@brickyard/api';
import type { Environment } from '../lifecycle/environment';
import { addManagedKind } from '../lifecycle/lifecycle';
import { perObject } from '../lifecycle/per-object';
import { readableCache, type Secret, secretResource, wakeReaders } from '../sources/readable';
import { secretScopeAdapter } from './adapter';
import { appliedSecrets } from './applied';
import { KeyMemory } from './key-memory';
import { readSources, sourceNames } from './sources';

export function addSecretScopeController(environment: Environment): void {
  const { manager } = environment;
  const secrets = readableCache<Secret>(manager, secretResource);
  const memoryOf = perObject(manager.cache<SecretScope>(secretScopeResource), () => new KeyMemory());
  const adapter = secretScopeAdapter(
    ({ spec, metadata: { namespace = '' } }) =>
      readSources(spec, namespace, (name) => secrets.get({ namespace, name })),
    memoryOf,
  );
  const scopes = addManagedKind(environment, adapter);
  wakeReaders(secrets, scopes, ({ spec }) => sourceNames(spec));
  environment.references.registerContent(secretScopeResource, appliedSecrets(secrets));
}
