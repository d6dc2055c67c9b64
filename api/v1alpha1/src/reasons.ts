/** This generation is applied, or is only being observed. */
export type ReadyReason = 'InSync' | 'Drifted' | 'NotKept';

/** It will get there with no edit to this object. */
export type ReconcilingReason =
  | 'WaitingForReference'
  | 'SecretUnavailable'
  | 'WorkspaceUnavailable'
  | 'PendingRestart'
  | 'Held'
  | 'InUse'
  | 'Creating'
  | 'Verifying'
  | 'Transitioning'
  | 'Deleting'
  | 'UnexpectedError'
  | 'Pending'
  | 'Queued'
  | 'Running';

/** A person must act. */
export type StalledReason =
  'Rejected' | 'OwnedElsewhere' | 'Ambiguous' | 'WorkspaceChanged' | 'DriftFight' | 'Lost' | 'ReferenceCycle';

/** How a Run ended. */
export type FinishedReason = 'Succeeded' | 'Failed' | 'Cancelled' | 'Lost';
