import type { FileSpec } from '@brickyard/api';
import type { Environment } from '../lifecycle/environment';
import { addManagedKind } from '../lifecycle/lifecycle';
import { type ConfigMap, configMapResource, readableCache, wakeReaders } from '../sources/readable';
import { PathAdapter } from './adapter';
import type { Store } from './store';

export function addPathController<Spec extends FileSpec>(environment: Environment, store: Store<Spec>): void {
  const configMaps = readableCache<ConfigMap>(environment.manager, configMapResource);
  const objects = addManagedKind(environment, new PathAdapter(store, configMaps));
  wakeReaders(configMaps, objects, ({ spec }) => (spec.contentFrom ? [spec.contentFrom.configMapKeyRef.name] : []));
}
