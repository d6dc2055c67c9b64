import type { JsonObject } from '@brickyard/databricks';
import type { Finding } from '../lifecycle/adapter';
import { waiting } from '../lifecycle/outcome';
import type { ServerDefaults } from '../settings/additions';
import { type Field, fieldsOf } from '../settings/fields';
import { hashOf } from '../settings/hash';
import { fieldOf, isBlank, isWithin } from '../settings/shape';
import type { HashedComparison } from '../tagged/hashed-comparison';
import type { HashedSettings } from '../tagged/hashed-settings';
import { listed } from '../text';
import type { PipelineSubject } from './pipeline';

const STOPPED_STATES = ['IDLE', 'FAILED'];

const receiptOf = ({ path, value }: Field): string => hashOf([path, value]);

/** For the declared values that could pass for Databricks' own once they have left the spec. */
export function receiptsOf(declared: JsonObject, defaults: ServerDefaults): string[] {
  const couldPass = ({ path, field, value }: Field): boolean =>
    isWithin(path, 'clusters') || isBlank(value) || (fieldOf(defaults, path) ?? fieldOf(defaults, field)) === 'any';
  return fieldsOf(declared).filter(couldPass).map(receiptOf).sort();
}

function hasLeftovers({ declared, actual, applied }: HashedComparison): boolean {
  const declaredPaths = new Set(fieldsOf(declared).map(({ path }) => path));
  const receipts = new Set(applied.paths);
  return fieldsOf(actual).some((field) => !declaredPaths.has(field.path) && receipts.has(receiptOf(field)));
}

/** Once Databricks has moved, by a write whose reply was lost or by hand, the edit may be there already. */
function hasGroundForWrite(found: HashedComparison): boolean {
  if (found.isApplied || found.isTakeover || found.namedPaths.length > 0) return true;
  return (found.isSettingsEdit && !found.hasMoved) || hasLeftovers(found);
}

/**
 * Any write restarts a continuous pipeline, or starts one that was stopped. So a write needs a ground, which our marks
 * alone are not, and only a user's edit to the settings is made while the pipeline runs.
 */
export function sparingRestarts({ pass, remote }: PipelineSubject, settings: HashedSettings): Finding {
  const { found } = settings;
  const finding = settings.finding();
  if (finding?.kind !== 'change') return finding;
  if (!hasGroundForWrite(found)) return settings.accept();
  if (found.isSettingsEdit || STOPPED_STATES.includes(remote.state ?? '')) return finding;

  // Or the next edit to anything else would pass for an edit to the settings.
  const { notKept, paths } = found.applied;
  pass.record({ applied: { ...(found.isApplied ? found.applied : { notKept }), ...found.request, paths } });
  const what = found.isTakeover && found.namedPaths.length === 0 ? 'the ownership marks' : listed(finding.paths);
  const message = `Changing ${what} restarts the continuous pipeline, so it waits. Stop the pipeline, and it starts again as declared. Only an edit to spec.settings restarts it.`;
  return {
    kind: 'change',
    cause: finding.cause,
    paths: finding.paths,
    routine: finding.routine,
    describe: async (stored) => ({ fields: (await finding.describe(stored)).fields }),
    meanwhile: waiting('PendingRestart', message),
  };
}
