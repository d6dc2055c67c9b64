import { GROUP, resources } from '@brickyard/api';
import type { PolicyRule } from '@brickyard/runtime';
import { type GeneratedFiles, toManifest } from './manifest';
import { role } from './rbac';

const RBAC = 'rbac.authorization.k8s.io';
const MANAGER = 'brickyard-manager';

const READ = ['get', 'list', 'watch'];
const WRITE = ['create', 'update', 'patch', 'delete', 'deletecollection'];

/** No SharedWorkspace, which lends a credential, and no status, which says what an object owns. */
function tenantRole(name: string, verbs: string[], aggregatedInto: readonly string[]): object {
  const plurals = resources.filter(({ namespaced }) => namespaced).map(({ plural }) => plural);
  const labels = Object.fromEntries(aggregatedInto.map((parent) => [`${RBAC}/aggregate-to-${parent}`, 'true']));
  return {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRole',
    metadata: { name, labels },
    rules: [{ apiGroups: [GROUP], resources: plurals.sort(), verbs }],
  };
}

const CLUSTER_SCOPED = new Set([
  'customresourcedefinitions',
  'namespaces',
  ...resources.filter(({ namespaced }) => !namespaced).flatMap(({ plural }) => [plural, `${plural}/status`]),
]);

function namespacedRules(rules: readonly PolicyRule[]): PolicyRule[] {
  return [
    ...rules.map((rule) => ({ ...rule, resources: rule.resources.filter((name) => !CLUSTER_SCOPED.has(name)) })),
    // In a Role, this reaches the Role's own namespace alone.
    { apiGroups: [''], resources: ['namespaces'], verbs: ['get'] },
  ];
}

export function roleFiles(managerRules: readonly PolicyRule[], leaseRules: readonly PolicyRule[]): GeneratedFiles {
  return {
    'config/rbac/role.yaml': toManifest(role('ClusterRole', MANAGER, managerRules)),
    'config/rbac/leader-election-role.yaml': toManifest(role('Role', 'brickyard-leader-election', leaseRules)),
    'config/rbac/editor-role.yaml': toManifest(tenantRole('brickyard-editor', [...READ, ...WRITE], ['admin', 'edit'])),
    'config/rbac/viewer-role.yaml': toManifest(tenantRole('brickyard-viewer', READ, ['view'])),
    'config/rbac/namespaced/role.yaml': toManifest(role('Role', MANAGER, namespacedRules(managerRules))),
  };
}
