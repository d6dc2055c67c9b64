import type { Action } from './action';
import { configMapActions } from './config-map';
import { credentialActions } from './credentials';
import { faultActions } from './faults';
import { kubectlActions } from './kubectl';
import { renameActions } from './rename';
import { restoreActions } from './restore';
import { restraintActions } from './restraints';
import { secretActions } from './secrets';
import { uiActions } from './ui';

export const actions: Record<string, Action> = {
  ...kubectlActions,
  ...renameActions,
  ...secretActions,
  ...configMapActions,
  ...credentialActions,
  ...restraintActions,
  ...uiActions,
  ...restoreActions,
  ...faultActions,
};
