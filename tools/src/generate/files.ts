import { managerRules } from '@brickyard/controllers';
import { leaderElectionRules } from '@brickyard/runtime';
import { crdFiles } from './crds';
import { type GeneratedFiles, toManifest } from './manifest';
import { role } from './rbac';

export function generatedFiles(): GeneratedFiles {
  return {
    ...crdFiles(),
    'config/rbac/role.yaml': toManifest(role('ClusterRole', 'brickyard-manager', managerRules)),
    'config/rbac/leader-election-role.yaml': toManifest(role('Role', 'brickyard-leader-election', leaderElectionRules)),
  };
}
