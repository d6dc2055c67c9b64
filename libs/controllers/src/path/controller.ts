import type { FileSpec } from '@brickyard/api';
import type { Environment } from '../lifecycle/environment';
import { addManagedKind } from '../lifecycle/lifecycle';
import { perObject } from '../lifecycle/per-object';
import { type ConfigMap, configMapResource, readableCache, wakeReaders } from '../sources/readable';
import { PathAdapter } from './adapter';
import { appliedContent } from './applied';
import { configMapNames } from './content';
import { Downloads } from './downloads';
import type { Store } from './store';

export function addPathController<Spec extends FileSpec>(environment: Environment, store: Store<Spec>): void {
  const configMaps = readableCache<ConfigMap>(environment.manager, configMapResource);
  const downloadsOf = perObject(environment.manager.cache(store.type), () => new Downloads(store));
  const objects = addManagedKind(environment, new PathAdapter(store, configMaps, downloadsOf));
  wakeReaders(configMaps, objects, ({ spec }) => configMapNames(spec));
  environment.references.registerContent(store.type, appliedContent(store, configMaps));
}
