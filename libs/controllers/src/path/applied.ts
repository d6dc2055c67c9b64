import type { FileSpec, FileStatus } from '@brickyard/api';
import type { Cache } from '@brickyard/runtime';
import type { DatabricksObject } from '../lifecycle/object';
import type { Content } from '../references/graph';
import { type ConfigMap, configMapResource } from '../sources/readable';
import { configMapNames, contentOf } from './content';
import { desiredOf, UNCONFIRMED } from './fingerprints';
import type { Store } from './store';

/** Tells a Run whether a path holds what its ConfigMap says now. */
export function appliedContent<Spec extends FileSpec>(
  store: Store<Spec>,
  configMaps: Cache<ConfigMap>,
): Content<DatabricksObject<Spec, FileStatus>> {
  const compare = ({ spec, status, metadata }: DatabricksObject<Spec, FileStatus>): boolean => {
    const content = contentOf(spec, metadata.namespace ?? '', configMaps);
    const { requestHash, remoteHash = UNCONFIRMED } = status?.applied ?? {};
    if ('reason' in content || remoteHash === UNCONFIRMED) return false;
    return requestHash === desiredOf(store, store.targetOf(spec, content), content).requestHash;
  };
  // Many Runs ask about the same content, and each answer costs hashing all of it.
  const answers = new WeakMap<object, { version: string | undefined; isApplied: boolean }>();

  return {
    sourceType: configMapResource,
    sources: configMaps,
    sourceNames: ({ spec }) => configMapNames(spec),
    isApplied(object) {
      const [name] = configMapNames(object.spec);
      if (name === undefined) return true;
      const version = configMaps.get({ namespace: object.metadata.namespace, name })?.metadata.resourceVersion;
      const known = answers.get(object);
      const answer = known && known.version === version ? known : { version, isApplied: compare(object) };
      answers.set(object, answer);
      return answer.isApplied;
    },
  };
}
