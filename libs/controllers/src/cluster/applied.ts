import type { JsonObject } from '@brickyard/databricks';
import type { Outcome } from '../lifecycle/outcome';
import { type Difference, differences } from '../settings/diff';
import { hashOf } from '../settings/hash';
import { areSettingsEdited, recordWritten } from '../tagged/declared-settings';
import type { DesiredSettings } from '../tagged/desired-settings';
import { acceptReadBack } from '../tagged/read-back';
import type { ClusterSubject } from './cluster';
import { type ClusterComparison, compareCluster, withoutSize } from './comparison';
import { unrequestedValues, withImplied } from './filled-in';
import { doubtAbout, receiptsOf, unconfirmedValues, unsentValues } from './write-only';

export function settingsHash(settings: JsonObject): string {
  return hashOf(withoutSize(settings));
}

/** Compares the spec with the latest read, and with what status says of the values that no read shows. */
export function compare({ pass, remote }: ClusterSubject, desired: DesiredSettings): ClusterComparison {
  const { applied } = pass.status;
  const [declared, shown] = [desired.managedPart(), withImplied(remote.settings)];
  const found = compareCluster(declared, desired.managedPart(remote.settings), applied);
  const unconfirmed = unconfirmedValues(declared, shown, applied?.paths);
  const isEdit = areSettingsEdited(pass, settingsHash(desired.body));
  // With no receipt to go by, an edit may have been to just these.
  const mayBeEdited = isEdit && applied?.paths === undefined;
  return {
    ...found,
    settings: [
      ...found.settings,
      ...unsentValues(desired, shown, applied?.paths ?? []),
      ...(isEdit ? unrequestedValues(declared, remote) : []),
      ...(mayBeEdited ? unconfirmed : []),
    ],
    marks: [...found.marks, ...(mayBeEdited ? [] : unconfirmed)],
  };
}

/** `unconfirmed` is empty after a write, which carries every value. */
export function recordApplied(
  { pass }: ClusterSubject,
  desired: DesiredSettings,
  unconfirmed: readonly Difference[] = [],
): void {
  const declared = withoutSize(desired.managedPart());
  recordWritten(pass, settingsHash(desired.body), declared, [...receiptsOf(declared), ...unconfirmed.map(doubtAbout)]);
  pass.record({ restartRequest: undefined });
}

/**
 * For a cluster that a second write would restart. Its last request tells whether that was still ours: Databricks may
 * drop a field from it, but changes no value and removes no entry of a map. A size is left for a resize to try.
 */
export function acceptByRequest(subject: ClusterSubject, desired: DesiredSettings): Outcome | undefined {
  const { size, settings, marks } = compare(subject, desired);
  const declared = desired.managedPart();
  const edited = differences(declared, subject.remote.requested ?? declared).filter(
    ({ path, actual }) => actual !== undefined || path.endsWith(']'),
  );
  const doubted = new Set([...size, ...edited].map(({ path }) => path));
  return acceptReadBack(subject.pass, [...size, ...settings, ...marks], ({ path }) => !doubted.has(path));
}
