import type { Json, JsonObject } from '@brickyard/databricks';
import { type Difference, differences, isWriteOnly, leaves } from '../settings/diff';
import { hashOf } from '../settings/hash';
import { isBlank, isWithin, placeAt } from '../settings/shape';
import type { DesiredSettings } from '../tagged/desired-settings';

const NOT_SHOWN = '(not shown by Databricks)';

/** The value stands in the spec, so its hash tells a reader of status nothing new. */
function receiptOf(path: string, value: Json | undefined): string {
  return `${path}=${hashOf(isBlank(value) ? null : (value ?? null))}`;
}

/** Kept beside the written paths, since no read need tell which value such a field was given. */
export function receiptsOf(declared: JsonObject): string[] {
  return leaves(declared).flatMap(([path, value]) => (isWriteOnly(placeAt(path)) ? receiptOf(path, value) : []));
}

/** The hidden values that have changed or left the spec since they were written. */
export function unsentValues(desired: DesiredSettings, actual: JsonObject, written: readonly string[]): Difference[] {
  const [declared, shown] = [new Map(leaves(desired.body)), new Map(leaves(actual))];
  return written
    .filter((path) => isWriteOnly(placeAt(path)) && !shown.has(path))
    .filter((path) => !desired.ignored.some((ignored) => isWithin(path, ignored)))
    .filter((path) => !written.includes(receiptOf(path, declared.get(path))))
    .map((path) => ({ path, declared: declared.get(path), actual: NOT_SHOWN }));
}

/** Kept beside the receipt of a value that was only taken to be in place. */
export function doubtAbout({ path }: Pick<Difference, 'path'>): string {
  return `${path}=unconfirmed`;
}

/** The hidden values that no write of this object is known to have carried, as after an adoption. */
export function unconfirmedValues(declared: JsonObject, actual: JsonObject, written?: readonly string[]): Difference[] {
  return differences(declared, actual)
    .filter((difference) => difference.writeOnly && (written?.includes(doubtAbout(difference)) ?? true))
    .map((difference) => ({ ...difference, actual: NOT_SHOWN }));
}
