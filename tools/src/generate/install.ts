import { DEFAULT_WORKSPACE_LABEL } from '@brickyard/api';
import { compactCrds } from './crds';
import { LOCAL_IMAGE } from './image';
import { type GeneratedFiles, HEADER, toKustomization, toManifest, toYaml } from './manifest';
import { roles, userRoles } from './roles';
import type { Sources } from './sources';

const INTRODUCTION = `#
# All of Brickyard, for \`kubectl apply -f\`. The CRDs come first, one line each.
#
# Its instance id, which marks what it owns in Databricks, is the uid of the namespace kube-system, and so changes when
# the cluster is rebuilt. To choose one that lasts, add --instance-id=<name> to the Deployment's args at the end.
# docs/install.md shows how, and the order in which to uninstall.
#
# If you give the manager a workspace of its own, allow each namespace that may act as its principal:
# kubectl label namespace <name> ${DEFAULT_WORKSPACE_LABEL}=true
`;

function oneFile({ namespace, account, service, deployment }: Sources): string {
  const { leaderElection } = roles;
  const objects = [
    namespace,
    roles.manager,
    { ...leaderElection, metadata: { ...leaderElection.metadata, namespace: namespace.metadata.name } },
    roles.metricsAuth,
    ...userRoles,
    ...account,
    service,
    deployment,
  ];
  return HEADER + INTRODUCTION + compactCrds() + objects.map((object) => `---\n${toYaml(object)}`).join('');
}

/** What kubectl applies: install.yaml, and the derived parts of the kustomizations. */
export function installFiles(sources: Sources): GeneratedFiles {
  const { namespace, labels } = sources.deployment.metadata;
  return {
    'config/install.yaml': oneFile(sources),
    'config/manager/kustomization.yaml': toKustomization({
      resources: ['namespace.yaml', 'deployment.yaml', 'metrics-service.yaml'],
      images: [{ name: LOCAL_IMAGE.repository, newTag: sources.version }],
    }),
    'config/prometheus/prometheus-rule.yaml': toManifest({
      apiVersion: 'monitoring.coreos.com/v1',
      kind: 'PrometheusRule',
      metadata: { name: 'brickyard', namespace, labels },
      spec: sources.alertRules,
    }),
  };
}
