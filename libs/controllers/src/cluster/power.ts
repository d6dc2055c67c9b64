import type { Change, Finding } from '../lifecycle/adapter';
import { inSync, type Outcome, stalled } from '../lifecycle/outcome';
import { printable } from '../text';
import {
  awaitingState,
  type ClusterSubject,
  isInTransition,
  isStoppedOrStopping,
  isUp,
  type RemoteCluster,
} from './cluster';

const STOPWATCH = 'launch failed';
const MOST_DOUBLINGS = 6;

/** Starts or stops the cluster only if spec.state asks for it. */
export function clusterPower(subject: ClusterSubject): Finding {
  const { pass, remote } = subject;
  if (pass.edited || isUp(remote)) {
    pass.record({ startAttempts: undefined });
    pass.stopwatches.reset(STOPWATCH);
  }
  switch (pass.spec.state) {
    case 'Running':
      if (isUp(remote)) return undefined;
      return remote.state === 'TERMINATED' ? start(subject) : awaitingState(subject, 'for it to run');
    case 'Terminated':
      if (remote.state === 'TERMINATED') return undefined;
      return remote.state === 'TERMINATING' ? awaitingState(subject, 'for it to stop') : stop(subject);
    case undefined:
      return undefined;
  }
}

function start(subject: ClusterSubject): Finding {
  const { pass, workspace, remote } = subject;
  const attempts = pass.status.startAttempts ?? 0;
  const failed = launchFailed(remote);
  if (failed && !pass.edited) {
    const waitMs = pass.stopwatches.remaining(
      STOPWATCH,
      pass.timings.startBackoff * 2 ** Math.min(attempts, MOST_DOUBLINGS),
    );
    const message = `The cluster stopped by a fault: ${stopCause(remote)}. It is started again after ever longer pauses, or at once after an edit.`;
    if (waitMs > 0) return stalled('Rejected', message, Math.min(waitMs, pass.timings.driftInterval));
  }
  return {
    kind: 'change',
    cause: pass.edited || failed ? 'edit' : 'drift',
    paths: ['state'],
    async apply() {
      await workspace.api.clusters.start(remote.id);
      pass.record({ startAttempts: attempts + 1 });
      pass.stopwatches.reset(STOPWATCH);
      return isUp(await subject.reread()) ? undefined : awaitingState(subject, 'for it to run');
    },
  };
}

function stop(subject: ClusterSubject): Change {
  return {
    kind: 'change',
    cause: subject.pass.edited ? 'edit' : 'drift',
    paths: ['state'],
    async apply() {
      await terminate(subject);
      return subject.remote.state === 'TERMINATED' ? undefined : awaitingState(subject, 'for it to stop');
    },
  };
}

async function terminate(subject: ClusterSubject): Promise<void> {
  await subject.workspace.api.clusters.terminate(subject.remote.id);
  await subject.reread();
}

/** A create always starts a cluster, and nobody is waiting for one that replaces an expired one. */
export async function stopReplacement(subject: ClusterSubject): Promise<void> {
  if (subject.pass.spec.state !== 'Running' && !isStoppedOrStopping(subject.remote)) await terminate(subject);
}

/** Shows the state, and follows it closely while it moves. */
export function clusterState({ pass, remote }: ClusterSubject): Outcome | undefined {
  const stateMessage = remote.state === 'TERMINATED' ? stopCause(remote) : undefined;
  if (stateMessage !== undefined && launchFailed(remote) && pass.status.state !== remote.state) {
    pass.announce('Warning', 'ClusterFailed', `The cluster stopped by a fault: ${stateMessage}.`);
  }
  pass.record({ state: remote.state, stateMessage });
  return isInTransition(remote) ? inSync(pass.timings.transitionPoll) : undefined;
}

function launchFailed({ termination }: RemoteCluster): boolean {
  return termination?.type !== undefined && termination.type !== 'SUCCESS';
}

function stopCause({ termination, stateMessage }: RemoteCluster): string {
  const parts = [termination?.code, stateMessage?.replace(/\.$/, '')].filter(Boolean);
  return printable(parts.join(': '), 500);
}
