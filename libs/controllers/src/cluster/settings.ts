import type { JsonObject } from '@brickyard/databricks';
import type { Change, Finding } from '../lifecycle/adapter';
import { type FieldChange, fieldChanges } from '../lifecycle/description';
import { type Outcome, waiting } from '../lifecycle/outcome';
import { addedValues } from '../settings/additions';
import { pathsOf } from '../settings/diff';
import {
  acceptSurvivors,
  areSettingsEdited,
  describeWrite,
  fingerprintOf,
  isEdited,
  recordBinding,
  survived,
} from '../tagged/declared-settings';
import type { DesiredSettings } from '../tagged/desired-settings';
import { acceptReadBack, confirmReadBack } from '../tagged/read-back';
import { listed } from '../text';
import { acceptByRequest, compare, recordApplied, settingsHash } from './applied';
import {
  allowsRestart,
  awaitingState,
  type ClusterSubject,
  isInTransition,
  isStoppedOrStopping,
  RESTART_WARNING,
} from './cluster';
import { type ClusterComparison, sizeOf, withoutSize } from './comparison';
import { computeDefaults } from './defaults';
import { resendable } from './filled-in';

const defaults = { ...computeDefaults, single_user_name: 'any' };
const FILLED_IN_CONF = 'spark_conf[spark.databricks.delta.preview.enabled]';

/** An edit restarts a running cluster, so it is made only for a difference that can be named, and only when allowed. */
export function clusterSettings(subject: ClusterSubject, desired: DesiredSettings): Finding {
  const { pass, remote } = subject;
  if (subject.isNew) {
    recordApplied(subject, desired);
    warnIfNeverStopping(subject);
    return acceptByRequest(subject, desired);
  }
  recordBinding(pass, settingsHash(desired.body));
  if (unansweredEditLanded(subject, desired)) recordApplied(subject, desired);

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
  if (outcome?.kind !== 'waiting') return outcome;
  const held = [...found.size, ...found.settings];
  const restartsNext = !isStoppedOrStopping(remote) && mayRestart(subject, desired, found);
  return {
    kind: 'change',
    cause: isEdited(pass) ? 'edit' : 'drift',
    paths: pathsOf(held),
    describe: () => ({
      fields: [...fieldChanges(held), ...droppedFields(subject, desired, found)],
      warnings: restartsNext ? [RESTART_WARNING] : [],
    }),
    meanwhile: outcome,
  };
}

/** A start would leave the cluster running with these, and nothing may restart it for them. */
export function hasOutdatedSettings(subject: ClusterSubject, desired: DesiredSettings): boolean {
  const { size, settings } = compare(subject, desired);
  return size.length + settings.length > 0;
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

/** Only a user's own edit to these settings restarts, and only once. */
function mayRestart(subject: ClusterSubject, desired: DesiredSettings, found: ClusterComparison): boolean {
  const settingsEdited = areSettingsEdited(subject.pass, settingsHash(desired.body));
  return (
    allowsRestart(subject) && settingsEdited && found.settings.length > 0 && !restartedSinceRequest(subject, desired)
  );
}

/** Going to or from a single node changes spark_conf too, and then the size has to wait with it. */
function canResize({ remote }: ClusterSubject, desired: DesiredSettings, found: ClusterComparison): boolean {
  const isSingleNode = (settings: JsonObject): boolean => !settings.autoscale && !settings.num_workers;
  const changesShape = found.settings.length > 0 && (isSingleNode(desired.body) || isSingleNode(remote.settings));
  return found.size.length > 0 && !changesShape;
}

function edit(subject: ClusterSubject, desired: DesiredSettings, found: ClusterComparison): Change {
  const { pass, workspace, remote } = subject;
  const settings = [...found.size, ...found.settings];
  return {
    ...describeWrite(pass, settingsHash(desired.body), { settings, marks: found.marks }),
    // Nobody is known to have changed a value that is only unconfirmed.
    ...(settings.length === 0 && found.marks.some(({ writeOnly }) => writeOnly) && { cause: 'edit' }),
    describe: () => ({
      fields: [...fieldChanges(settings), ...droppedFields(subject, desired, found)],
      warnings: remote.state === 'RUNNING' ? [RESTART_WARNING] : [],
    }),
    async apply() {
      if (remote.state === 'RUNNING') await saveRestartRequest(subject, desired);
      const { applied } = pass.status;
      const write = (): Promise<void> =>
        workspace.api.clusters.edit(remote.id, desired.over(resendable(subject.remote)));
      await write();
      recordApplied(subject, desired);
      const { state } = await subject.reread();
      warnIfNeverStopping(subject);
      if (state !== 'TERMINATED') return acceptByRequest(subject, desired);
      return confirmReadBack(subject, {
        differences() {
          const after = compare(subject, desired);
          return [...after.size, ...after.settings, ...after.marks];
        },
        isKnownToSurvive: (difference) => survived(difference, applied),
        writeAgain: write,
      });
    },
  };
}

/** What others have added is no ground for an edit, but an edit replaces all settings. */
function droppedFields({ remote }: ClusterSubject, desired: DesiredSettings, found: ClusterComparison): FieldChange[] {
  const named = new Set([FILLED_IN_CONF, ...pathsOf(found.settings)]);
  const added = addedValues(desired.managedPart(), withoutSize(desired.managedPart(remote.settings)), defaults);
  return fieldChanges(added.filter(({ path }) => !named.has(path)));
}

/** It fails on a stale copy, which may not know of an earlier restart. */
async function saveRestartRequest({ pass, remote }: ClusterSubject, desired: DesiredSettings): Promise<void> {
  const { settings, startedAt } = remote;
  pass.record({
    restartRequest: { requestHash: settingsHash(desired.body), remoteHash: settingsHash(settings), startedAt },
  });
  await pass.save({ requireUnchanged: true });
}

function resize(subject: ClusterSubject, desired: DesiredSettings, found: ClusterComparison): Change {
  return {
    kind: 'change',
    cause: isEdited(subject.pass) ? 'edit' : 'drift',
    paths: pathsOf(found.size),
    describe() {
      const later = fieldChanges(found.settings).map((field) => ({ ...field, waits: true }));
      const warnings = later.length > 0 ? [pendingRestart(subject, pathsOf(found.settings)).message] : [];
      return { fields: [...fieldChanges(found.size), ...later], warnings };
    },
    async apply() {
      await subject.workspace.api.clusters.resize(subject.remote.id, sizeOf(desired.over(subject.remote.settings)));
      await subject.reread();
      const after = compare(subject, desired);
      // A size that is neither the old one nor ours is someone else's.
      const unchanged = new Set([...after.notKept, ...found.size].map(fingerprintOf));
      const outcome = acceptReadBack(subject.pass, [...after.notKept, ...after.size], (difference) =>
        unchanged.has(fingerprintOf(difference)),
      );
      return outcome?.kind === 'waiting' ? outcome : outcomeOf(subject, desired, compare(subject, desired));
    },
  };
}

/** What to say when no write is possible, or none is needed. */
function outcomeOf(subject: ClusterSubject, desired: DesiredSettings, found: ClusterComparison): Outcome | undefined {
  const { pass, remote } = subject;
  const held = pathsOf([...found.size, ...found.settings]);
  if (held.length === 0) {
    recordApplied(
      subject,
      desired,
      found.marks.filter(({ writeOnly }) => writeOnly),
    );
    return acceptSurvivors(pass, found.notKept);
  }
  const isNext =
    remote.state === 'TERMINATING' || mayRestart(subject, desired, found) || canResize(subject, desired, found);
  if (isNext && isInTransition(remote)) return awaitingState(subject, `to change ${listed(held)}`);
  return pendingRestart(subject, held);
}

function pendingRestart({ pass }: ClusterSubject, held: readonly string[]): Outcome {
  const sooner =
    pass.spec.updatePolicy === 'Restart'
      ? 'Only an edit to spec.settings restarts it.'
      : 'With spec.updatePolicy Restart, an edit restarts it at once.';
  return waiting(
    'PendingRestart',
    `Changing ${listed(held)} restarts the cluster, so it waits until the cluster stops. ${sooner}`,
  );
}

function warnIfNeverStopping({ pass, remote }: ClusterSubject): void {
  if (!remote.settings.autotermination_minutes && pass.spec.state === undefined) {
    pass.announce(
      'Warning',
      'NoAutoTermination',
      'Once started, this cluster runs and costs money until someone stops it. Set spec.settings.autotermination_minutes.',
    );
  }
}
