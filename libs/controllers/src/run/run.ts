import type { RunSpec, RunStatus } from '@brickyard/api';
import type { Outcome } from '../lifecycle/outcome';
import type { Pass } from '../lifecycle/pass';

export type RunPass = Pass<RunSpec, RunStatus>;

export const DAY_MS = 24 * 3_600_000;
/** Databricks forgets a run after this, and perhaps its token too. */
export const RETENTION_DAYS = 60;

export function isPastRetention(pass: RunPass, time: string | undefined): boolean {
  return time !== undefined && pass.now() - Date.parse(time) >= RETENTION_DAYS * DAY_MS;
}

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
