import type { JsonObject } from '@brickyard/databricks';
import type { Change, Finding } from '../lifecycle/adapter';
import type { DesiredSettings } from '../lifecycle/desired-settings';
import { notKept, type Outcome, waiting } from '../lifecycle/outcome';
import { type Difference, leaves, pathsOf } from '../settings/diff';
import { hashOf } from '../settings/hash';
import { listed } from '../text';
import { awaitingState, type ClusterSubject, isInTransition } from './cluster';
import { compareCluster, type Comparison, fingerprintOf, sizeOf, withoutSize } from './comparison';

/** An edit restarts a running cluster, so it is made only for a difference that can be named, and only when allowed. */
export function clusterSettings(subject: ClusterSubject, desired: DesiredSettings): Finding {
  const { pass, remote } = subject;
  if (subject.isNew) {
    recordWritten(subject, desired);
    return acceptReadBack(subject, desired);
  }
  // Whatever differs at binding is nobody's edit.
  if (!pass.status.applied) {
    pass.record({ applied: { generation: pass.object.metadata.generation, requestHash: settingsHash(desired.body) } });
  }
  if (unansweredEditLanded(subject, desired)) recordWritten(subject, desired);

  const found = compare(subject, desired);
  const differs = found.size.length + found.settings.length + found.marks.length > 0;
  if (
    differs &&
    (remote.state === 'TERMINATED' || (remote.state === 'RUNNING' && mayRestart(subject, desired, found)))
  ) {
    return edit(subject, desired, found);
  }
  if (remote.state === 'RUNNING' && canResize(subject, desired, found)) return resize(subject, desired, found);
  const outcome = outcomeOf(subject, desired, found);
  const paths = pathsOf([...found.size, ...found.settings]);
  if (outcome?.kind !== 'waiting') return outcome;
  return { kind: 'change', cause: isEdited(subject) ? 'edit' : 'drift', paths, meanwhile: outcome };
}

function compare({ pass, remote }: ClusterSubject, desired: DesiredSettings): Comparison {
  return compareCluster(desired.managedPart(), desired.managedPart(remote.settings), pass.status.applied);
}

/** A start would leave the cluster running with these, and nothing may restart it for them. */
export function hasOutdatedSettings(subject: ClusterSubject, desired: DesiredSettings): boolean {
  const { size, settings } = compare(subject, desired);
  return size.length + settings.length > 0;
}

function settingsHash(settings: JsonObject): string {
  return hashOf(withoutSize(settings));
}

function restartedSinceRequest({ pass, remote }: ClusterSubject, desired: DesiredSettings): boolean {
  const { restartRequest } = pass.status;
  return restartRequest?.requestHash === settingsHash(desired.body) && restartRequest.startedAt !== remote.startedAt;
}

/** Without a reply, a default that took the place of a removed field looks like a leftover. */
function unansweredEditLanded(subject: ClusterSubject, desired: DesiredSettings): boolean {
  return (
    restartedSinceRequest(subject, desired) &&
    subject.pass.status.restartRequest?.remoteHash !== settingsHash(subject.remote.settings) &&
    compare(subject, desired).settings.every(({ declared }) => declared === undefined)
  );
}

function isEdited({ pass }: ClusterSubject): boolean {
  return pass.status.applied?.generation !== pass.object.metadata.generation;
}

/** Only a user's own edit to these settings restarts, and only once: never drift, an adoption, or a new release that renders anew. */
function mayRestart(subject: ClusterSubject, desired: DesiredSettings, found: Comparison): boolean {
  const { spec, status } = subject.pass;
  const settingsEdited = isEdited(subject) && status.applied?.requestHash !== settingsHash(desired.body);
  const isAllowed = spec.updatePolicy === 'Restart' && spec.state !== 'Terminated';
  return isAllowed && settingsEdited && found.settings.length > 0 && !restartedSinceRequest(subject, desired);
}

/** Going to or from a single node changes spark_conf too, and then the size has to wait with it. */
function canResize({ remote }: ClusterSubject, desired: DesiredSettings, found: Comparison): boolean {
  const isSingleNode = (settings: JsonObject): boolean => !settings.autoscale && !settings.num_workers;
  const changesShape = found.settings.length > 0 && (isSingleNode(desired.body) || isSingleNode(remote.settings));
  return found.size.length > 0 && !changesShape;
}

function edit(subject: ClusterSubject, desired: DesiredSettings, found: Comparison): Change {
  const { pass, workspace, remote } = subject;
  const { applied } = pass.status;
  const wasApplied = applied?.paths !== undefined && applied.requestHash === settingsHash(desired.body);
  const declared = [...found.size, ...found.settings];
  const marksAdoption = pass.status.adopted === true && found.marks.length > 0;
  return {
    kind: 'change',
    cause: wasApplied && !isEdited(subject) && !marksAdoption ? 'drift' : 'edit',
    paths: pathsOf(declared.length > 0 ? declared : found.marks),
    routine: declared.length === 0,
    async apply() {
      if (remote.state === 'RUNNING') await saveRestartRequest(subject, desired);
      await workspace.api.clusters.edit(remote.id, desired.over(remote.settings));
      recordWritten(subject, desired);
      await subject.reread();
      return acceptReadBack(subject, desired);
    },
  };
}

/** It fails on a stale copy, which may not know of an earlier restart. */
async function saveRestartRequest({ pass, remote }: ClusterSubject, desired: DesiredSettings): Promise<void> {
  const { settings, startedAt } = remote;
  pass.record({
    restartRequest: { requestHash: settingsHash(desired.body), remoteHash: settingsHash(settings), startedAt },
  });
  await pass.save({ requireUnchanged: true });
}

function resize(subject: ClusterSubject, desired: DesiredSettings, found: Comparison): Change {
  return {
    kind: 'change',
    cause: isEdited(subject) ? 'edit' : 'drift',
    paths: pathsOf(found.size),
    async apply() {
      await subject.workspace.api.clusters.resize(subject.remote.id, sizeOf(desired.over(subject.remote.settings)));
      await subject.reread();
      const after = compare(subject, desired);
      recordNotKept(subject, [...after.notKept, ...after.size]);
      return outcomeOf(subject, desired, compare(subject, desired));
    },
  };
}

/** What to say when no write is possible, or none is needed. */
function outcomeOf(subject: ClusterSubject, desired: DesiredSettings, found: Comparison): Outcome | undefined {
  const { pass, remote } = subject;
  const held = pathsOf([...found.size, ...found.settings]);
  if (held.length === 0) {
    recordWritten(subject, desired);
    recordNotKept(subject, found.notKept);
    return notKept(pathsOf(found.notKept));
  }
  const isNext =
    remote.state === 'TERMINATING' || mayRestart(subject, desired, found) || canResize(subject, desired, found);
  if (isNext && isInTransition(remote)) return awaitingState(subject, `to change ${listed(held)}`);

  const sooner =
    pass.spec.updatePolicy === 'Restart'
      ? 'Only an edit to spec.settings restarts it.'
      : 'With spec.updatePolicy Restart, an edit restarts it at once.';
  return waiting(
    'PendingRestart',
    `Changing ${listed(held)} restarts the cluster, so it waits until the cluster stops. ${sooner}`,
  );
}

function recordWritten({ pass }: ClusterSubject, desired: DesiredSettings): void {
  const paths = leaves(withoutSize(desired.managedPart())).map(([path]) => path);
  pass.record({
    applied: {
      generation: pass.object.metadata.generation,
      requestHash: settingsHash(desired.body),
      paths: paths.sort(),
    },
    restartRequest: undefined,
  });
}

function recordNotKept({ pass }: ClusterSubject, survivors: readonly Difference[]): void {
  const fingerprints = survivors.length > 0 ? survivors.map(fingerprintOf).sort() : undefined;
  pass.record({ applied: { ...pass.status.applied, notKept: fingerprints } });
}

function acceptReadBack(subject: ClusterSubject, desired: DesiredSettings): Outcome | undefined {
  const { size, settings, marks } = compare(subject, desired);
  const survivors = [...size, ...settings, ...marks];
  recordNotKept(subject, survivors);
  const { pass, remote } = subject;
  if (!remote.settings.autotermination_minutes && pass.spec.state === undefined) {
    pass.announce(
      'Warning',
      'NoAutoTermination',
      'Once started, this cluster runs and costs money until someone stops it. Set spec.settings.autotermination_minutes.',
    );
  }
  return notKept(pathsOf(survivors));
}
