import { kinds, toCustomResourceDefinition } from '@brickyard/api';
import { type GeneratedFiles, toManifest } from './manifest';

export const CRD_DIRECTORY = 'config/crd';

export function crdFiles(): GeneratedFiles {
  const bases = kinds.map((kind) => ({ kind, path: `bases/${kind.group}_${kind.plural}.yaml` }));
  return {
    ...Object.fromEntries(
      bases.map(({ kind, path }) => [`${CRD_DIRECTORY}/${path}`, toManifest(toCustomResourceDefinition(kind))]),
    ),
    [`${CRD_DIRECTORY}/kustomization.yaml`]: toManifest({
      apiVersion: 'kustomize.config.k8s.io/v1beta1',
      kind: 'Kustomization',
      resources: bases.map(({ path }) => path),
    }),
  };
}
