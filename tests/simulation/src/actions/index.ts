import type { Action } from './action';
import { faultActions } from './faults';
import { kubectlActions } from './kubectl';
import { restoreActions } from './restore';
import { secretActions } from './secrets';
import { uiActions } from './ui';

export const actions: Record<string, Action> = {
  ...kubectlActions,
  ...secretActions,
  ...uiActions,
  ...restoreActions,
  ...faultActions,
};
