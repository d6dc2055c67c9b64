import { kinds } from '@brickyard/api';
import { managerRules } from '@brickyard/controllers';
import { leaderElectionRules } from '@brickyard/runtime';
import { crdFiles } from './crds';
import type { GeneratedFiles } from './manifest';
import { referenceFiles } from './reference';
import { roleFiles } from './roles';

export function generatedFiles(): GeneratedFiles {
  return { ...crdFiles(), ...roleFiles(managerRules, leaderElectionRules), ...referenceFiles(kinds) };
}
