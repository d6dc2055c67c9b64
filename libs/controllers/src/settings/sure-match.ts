import type { Json, JsonObject } from '@brickyard/databricks';
import { fieldsOf } from './fields';
import { hashOf } from './hash';
import { hiddenFields } from './hidden';
import { fieldOf } from './shape';

/** By field name: what every workspace fills in when that field is left out. */
export type CertainDefaults = Readonly<Record<string, Json>>;

/**
 * Whether writing `declared` is sure to leave `actual` as it is. Any doubt says no: another spelling, a value that the
 * workspace may have chosen, or a place where reads hide one.
 */
export function isSureMatch(declared: JsonObject, actual: JsonObject, defaults: CertainDefaults): boolean {
  const unmatched = new Map(fieldsOf(declared).map(({ path, value }) => [path, value]));
  const isExplained = fieldsOf(actual).every(({ path, field, value }) => {
    const expected = unmatched.get(path) ?? fieldOf(defaults, field);
    unmatched.delete(path);
    return expected !== undefined && hashOf(expected) === hashOf(value);
  });
  return isExplained && unmatched.size === 0 && hiddenFields(actual).length === 0;
}
