import type { RunSpec, RunStatus } from '@brickyard/api';
import type { Outcome } from '../lifecycle/outcome';
import type { Pass } from '../lifecycle/pass';

export type RunPass = Pass<RunSpec, RunStatus>;

export function isActive(phase: string): phase is 'Pending' | 'Queued' | 'Running' {
  return phase === 'Pending' || phase === 'Queued' || phase === 'Running';
}

export function lost(cause: string): Outcome {
  return {
    kind: 'finished',
    reason: 'Lost',
    message: `${cause} It is never started again: create a new Run for that.`,
  };
}
