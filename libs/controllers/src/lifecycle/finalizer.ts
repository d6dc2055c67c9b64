import { FINALIZER } from '@brickyard/api';
import type { KubeObject, PolicyRule, ResourceType } from '@brickyard/runtime';
import { isBoundOrPending, isDeleting } from './object';
import { type Conclusion, RELEASED } from './outcome';
import type { Pass } from './pass';

const DEFINITIONS: ResourceType = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
  namespaced: false,
};

const definitionName = ({ plural, group }: ResourceType): string => `${plural}.${group}`;

export function definitionRules(types: readonly ResourceType[]): PolicyRule[] {
  const resourceNames = types.map(definitionName);
  return [{ apiGroups: [DEFINITIONS.group], resources: [DEFINITIONS.plural], resourceNames, verbs: ['get'] }];
}

export async function holdFinalizer(pass: Pass): Promise<void> {
  await pass.context.writer.updateMetadata({ addFinalizer: FINALIZER });
}

export async function release(pass: Pass): Promise<Conclusion> {
  await pass.context.writer.updateMetadata({ removeFinalizer: FINALIZER });
  return RELEASED;
}

/** Lets a deleted object go if that needs nothing of Databricks, not even a credential. */
export async function releaseIfNothingToDelete(pass: Pass, type: ResourceType): Promise<Conclusion | undefined> {
  const { object, spec, status } = pass;
  if (!isDeleting(object)) return undefined;
  if (!object.metadata.finalizers?.includes(FINALIZER)) return RELEASED;
  if (!isBoundOrPending(status)) return release(pass);

  const policy = spec.deletionPolicy ?? (status.adopted ? 'Orphan' : 'Delete');
  if (policy === 'Delete' && !(await isBeingUninstalled(pass, type))) return undefined;
  const released = await release(pass);
  pass.announce('Normal', 'Orphaned', `Left ${status.id ?? 'whatever was created'} in Databricks.`);
  return released;
}

/** Read live: a cache could show the objects of a deleted CRD as deleted before it shows the CRD so. */
async function isBeingUninstalled({ environment, context }: Pass, type: ResourceType): Promise<boolean> {
  const options = { signal: context.signal, metadataOnly: true };
  const definition = await environment.manager.kube.get<KubeObject>(
    DEFINITIONS,
    { name: definitionName(type) },
    options,
  );
  return !definition || isDeleting(definition);
}
