import type { ClusterSpec, ClusterStatus } from '@brickyard/api';
import type { ClusterDetails } from '@brickyard/databricks';
import type { Remote, Subject } from '../lifecycle/adapter';
import { type Outcome, waiting } from '../lifecycle/outcome';
import type { Pass } from '../lifecycle/pass';

export type ClusterPass = Pass<ClusterSpec, ClusterStatus>;
export type RemoteCluster = Remote & ClusterDetails;
export type ClusterSubject = Subject<ClusterPass, RemoteCluster>;

export const TAGS = 'custom_tags';

export const RESTART_WARNING = 'Restarts the cluster, which ends whatever runs on it.';

export function allowsRestart({ pass: { spec } }: ClusterSubject): boolean {
  return spec.updatePolicy === 'Restart' && spec.state !== 'Terminated';
}

export function isStoppedOrStopping({ state }: RemoteCluster): boolean {
  return state === 'TERMINATED' || state === 'TERMINATING';
}

export function isUp({ state }: RemoteCluster): boolean {
  return state === 'RUNNING' || state === 'RESIZING';
}

export function isInTransition({ state }: RemoteCluster): boolean {
  return ['PENDING', 'RESIZING', 'RESTARTING', 'TERMINATING'].includes(state);
}

export function awaitingState({ pass, remote }: ClusterSubject, purpose: string): Outcome {
  return waiting('Transitioning', `The cluster is ${remote.state}. Waiting ${purpose}.`, pass.timings.transitionPoll);
}
