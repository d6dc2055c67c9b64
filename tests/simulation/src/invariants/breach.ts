import type { Moment, Remote, Slot } from '../world/ledger';

export type Invariant =
  | 'no duplicate'
  | 'one execution'
  | 'no false result'
  | 'no stale start'
  | 'no foreign write'
  | 'no unasked disruption'
  | 'no write under restraint'
  | 'the right credential'
  | 'tables stay'
  | 'no secret shown'
  | 'convergence'
  | 'nothing left'
  | 'writes stop';

export interface Breach {
  invariant: Invariant;
  what: string;
  slot?: Slot;
  /** What it is about. For a duplicate, the one that was there first. */
  remote?: Remote;
  /** For a write: when it was sent, and when the manager had last read its target by then. */
  write?: { sent: Moment; read?: Moment; before?: any; body: any };
  /** The part of the remote object that is wrong. */
  part?: string;
  /** That part is there, and the spec no longer declares it. */
  leftover?: boolean;
}
