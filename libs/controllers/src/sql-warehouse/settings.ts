import type { Finding } from '../lifecycle/adapter';
import { fieldChanges } from '../lifecycle/description';
import { type Outcome, waiting } from '../lifecycle/outcome';
import { type Difference, pathsOf } from '../settings/diff';
import { hashOf } from '../settings/hash';
import { isWithin } from '../settings/shape';
import {
  acceptSurvivors,
  areSettingsEdited,
  compareDeclared,
  type Comparison,
  describeWrite,
  recordBinding,
  recordWritten,
  survived,
} from '../tagged/declared-settings';
import type { DesiredSettings } from '../tagged/desired-settings';
import { acceptReadBack, confirmReadBack } from '../tagged/read-back';
import { refuseTakenName } from '../tagged/taken-name';
import { listed } from '../text';
import { editBody, withRemovalsUndone, withUnspecifiedIgnored } from './omissions';
import { leavingStopped } from './power';
import { isOff, type WarehouseSubject } from './warehouse';
import { REQUEST_FIELDS, toWire } from './wire';

/** Any edit starts a stopped warehouse, so one is edited only for a user's own edit to its settings, and stopped again. */
export function warehouseSettings(subject: WarehouseSubject, rendered: DesiredSettings): Finding {
  const desired = withUnspecifiedIgnored(rendered);
  const { pass, remote } = subject;
  const requestHash = hashOf(desired.body);
  if (subject.isNew) {
    recordWritten(pass, requestHash, desired.managedPart());
    acceptSurvivors(pass, compare(subject, desired).settings.filter(isUnknownField));
  }
  if (remote.state === 'DELETING') return undefined;
  recordBinding(pass, requestHash);

  const found = compare(subject, desired);
  if (found.settings.length === 0 && (found.marks.length === 0 || isOff(remote))) {
    recordWritten(pass, requestHash, desired.managedPart());
    return acceptSurvivors(pass, found.notKept);
  }
  if (!isOff(remote) || areSettingsEdited(pass, requestHash)) {
    const warning = isOff(remote)
      ? 'Starts the stopped warehouse, as any edit does, and then stops it again.'
      : 'Edits the running warehouse, which may restart it.';
    return {
      ...describeWrite(pass, requestHash, found),
      describe: () => ({ fields: fieldChanges(found.settings), warnings: [warning] }),
      apply: () => edit(subject, desired),
    };
  }
  // This hash is nobody's edit, so a later edit to another part of the spec must not pass for one to the settings.
  pass.record({ applied: { ...pass.status.applied, requestHash } });
  const paths = pathsOf(found.settings);
  const message = `Changing ${listed(paths)} starts the warehouse, so it waits until the warehouse next runs. An edit to spec.settings is applied at once, and leaves it stopped.`;
  return {
    kind: 'change',
    cause: 'drift',
    paths,
    describe: () => ({ fields: fieldChanges(found.settings) }),
    meanwhile: waiting('PendingRestart', message),
  };
}

function compare({ pass, remote }: WarehouseSubject, desired: DesiredSettings): Comparison {
  const { applied } = pass.status;
  const declared = withRemovalsUndone(desired, applied?.paths ?? []).managedPart();
  return compareDeclared(declared, desired.managedPart(remote.settings), applied);
}

async function edit(subject: WarehouseSubject, desired: DesiredSettings): Promise<Outcome | undefined> {
  const { pass, workspace, remote } = subject;
  const { applied } = pass.status;
  const write = async (): Promise<void> => {
    const body = toWire(editBody(desired, subject.remote.settings, applied?.paths ?? []));
    await workspace.api.warehouses.edit(remote.id, body).catch(refuseTakenName);
    recordWritten(pass, hashOf(desired.body), desired.managedPart());
  };
  const differences = (): Difference[] => {
    const { settings, marks } = compare(subject, desired);
    return [...settings, ...marks];
  };
  const isKnownToSurvive = (difference: Difference): boolean =>
    isUnknownField(difference) || survived(difference, applied);
  const readBack = async (): Promise<Outcome | undefined> => {
    await subject.reread();
    // Someone has stopped it meanwhile, and a second write would start it.
    if (isOff(subject.remote)) return acceptReadBack(pass, differences(), isKnownToSurvive);
    return confirmReadBack(subject, { differences, isKnownToSurvive, writeAgain: write });
  };
  return isOff(remote) ? leavingStopped(subject, write, readBack) : write().then(readBack);
}

/** Databricks drops a field that it does not know. */
function isUnknownField({ path, actual }: Difference): boolean {
  return actual === undefined && !REQUEST_FIELDS.some((field) => isWithin(path, field));
}
