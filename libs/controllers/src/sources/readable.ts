import { READABLE_LABEL } from '@brickyard/api';
import {
  type Cache,
  type Controller,
  keyOf,
  type KubeObject,
  type Manager,
  type ResourceType,
} from '@brickyard/runtime';

export interface Secret extends KubeObject {
  readonly data?: Readonly<Record<string, string>>;
}

export interface ConfigMap extends KubeObject {
  readonly data?: Readonly<Record<string, string>>;
  readonly binaryData?: Readonly<Record<string, string>>;
}

const core = (kind: string, plural: string): ResourceType => ({
  group: '',
  version: 'v1',
  kind,
  plural,
  namespaced: true,
});
export const secretResource = core('Secret', 'secrets');
export const configMapResource = core('ConfigMap', 'configmaps');

/** By label, so that the manager never even receives what nobody offered to it. */
export function readableCache<T extends Secret | ConfigMap>(manager: Manager, type: ResourceType): Cache<T> {
  return manager.cache<T>(type, { labelSelector: `${READABLE_LABEL}=true` });
}

/** The manager cannot tell a missing one from an unlabelled one. It ends with the command, so that it can be copied. */
export function unreadable({ kind }: ResourceType, namespace: string, name: string): string {
  return `${kind} ${name} does not exist, or may not be read until you run: kubectl label ${kind.toLowerCase()} ${name} -n ${namespace} ${READABLE_LABEL}=true`;
}

/** Checks an object again as soon as one of the sources that it names changes. */
export function wakeReaders<T extends KubeObject>(
  sources: Cache<KubeObject>,
  readers: { readonly cache: Cache<T>; readonly controller: Controller },
  sourceNamesOf: (reader: T) => readonly string[],
): void {
  const readersOf = readers.cache.addIndex((reader) =>
    sourceNamesOf(reader).map((name) => keyOf({ namespace: reader.metadata.namespace, name })),
  );
  sources.onChange((previous, current) => {
    const source = current ?? previous;
    for (const reader of source ? readersOf(keyOf(source.metadata)) : []) readers.controller.enqueue(reader.metadata);
  });
}
