import { type SecretScope, secretScopeResource } from '@brickyard/api';
import type { Environment } from '../lifecycle/environment';
import { addManagedKind } from '../lifecycle/lifecycle';
import { perObject } from '../lifecycle/per-object';
import { readableCache, type Secret, secretResource, wakeReaders } from '../sources/readable';
import { secretScopeAdapter } from './adapter';
import { KeyMemory } from './key-memory';
import { sourceNames } from './sources';

export function addSecretScopeController(environment: Environment): void {
  const { manager } = environment;
  const secrets = readableCache<Secret>(manager, secretResource);
  const memoryOf = perObject(manager.cache<SecretScope>(secretScopeResource), () => new KeyMemory());
  const scopes = addManagedKind(environment, secretScopeAdapter(secrets, memoryOf));
  wakeReaders(secrets, scopes, ({ spec }) => sourceNames(spec));
}
