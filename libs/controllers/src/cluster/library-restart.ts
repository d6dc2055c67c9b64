import type { JsonObject } from '@brickyard/databricks';
import type { Change } from '../lifecycle/adapter';
import { waiting } from '../lifecycle/outcome';
import { listed } from '../text';
import { allowsRestart, awaitingState, type ClusterSubject, isUp, RESTART_WARNING } from './cluster';
import { nameOf, pathOf } from './library-names';

/** An edit that replaces a library is good for one restart, which any start of the cluster uses up. */
export function noteReplacement({ pass, remote }: ClusterSubject): void {
  if (isUp(remote)) pass.record({ libraryReplacedAfter: remote.startedAt ?? 0 });
}

export function forgetUsedReplacement({ pass, remote }: ClusterSubject): void {
  if (pass.status.libraryReplacedAfter !== (remote.startedAt ?? 0)) pass.record({ libraryReplacedAfter: undefined });
}

/** For libraries that cannot be installed until a restart has removed their former versions. */
export function restartFor(subject: ClusterSubject, blocked: readonly JsonObject[]): Change {
  const { pass, workspace, remote } = subject;
  const names = listed(blocked.map(nameOf), 3);
  const mayRestart = allowsRestart(subject) && pass.status.libraryReplacedAfter !== undefined;
  const change = {
    kind: 'change',
    cause: 'edit',
    paths: blocked.map(pathOf),
    describe: () => ({
      fields: blocked.map((library) => ({ path: pathOf(library), after: library })),
      warnings: mayRestart ? [RESTART_WARNING] : [],
    }),
  } as const;
  if (!mayRestart) {
    const sooner =
      pass.spec.updatePolicy === 'Restart'
        ? 'Only an edit that replaces a library restarts it.'
        : 'With spec.updatePolicy Restart, such an edit restarts it at once.';
    const message = `Installing ${names} waits until the cluster restarts, which removes the former version. ${sooner}`;
    return { ...change, meanwhile: waiting('PendingRestart', message) };
  }
  if (remote.state !== 'RUNNING') return { ...change, meanwhile: awaitingState(subject, `to install ${names}`) };
  return {
    ...change,
    async apply() {
      // It fails on a stale copy, whose spec may no longer allow this.
      await pass.save({ requireUnchanged: true });
      await workspace.api.clusters.restart(remote.id);
      pass.record({ libraryReplacedAfter: undefined });
      await subject.reread();
      return awaitingState(subject, `to install ${names}`);
    },
  };
}
