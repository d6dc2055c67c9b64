import { READABLE_LABEL, type SecretScope, secretScopeResource } from '@brickyard/api';
import { keyOf, type ResourceType } from '@brickyard/runtime';
import type { Environment } from '../lifecycle/environment';
import { addManagedKind } from '../lifecycle/lifecycle';
import { perObject } from '../lifecycle/per-object';
import { secretScopeAdapter } from './adapter';
import { KeyMemory } from './key-memory';
import { type Secret, sourceNames } from './sources';

export const secretResource: ResourceType = {
  group: '',
  version: 'v1',
  kind: 'Secret',
  plural: 'secrets',
  namespaced: true,
};

export function addSecretScopeController(environment: Environment): void {
  const { manager } = environment;
  // By label, so that the manager never even receives a Secret that nobody offered to it.
  const secrets = manager.cache<Secret>(secretResource, { labelSelector: `${READABLE_LABEL}=true` });
  const scopes = manager.cache<SecretScope>(secretScopeResource);
  const memoryOf = perObject(scopes, () => new KeyMemory());
  const { controller } = addManagedKind(environment, secretScopeAdapter(secrets, memoryOf));

  const readersOf = scopes.addIndex(({ metadata, spec }) =>
    sourceNames(spec).map((name) => keyOf({ namespace: metadata.namespace, name })),
  );
  secrets.onChange((previous, current) => {
    const secret = current ?? previous;
    for (const scope of secret ? readersOf(keyOf(secret.metadata)) : []) controller.enqueue(scope.metadata);
  });
}
