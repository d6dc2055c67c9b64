import { isList, isObject, type Json, type JsonObject } from '@brickyard/databricks';
import type { Difference } from './diff';
import { entryPlace, fieldOf, fieldPlace, isBlank, keyedEntries, type Place, ROOT } from './shape';

/** By path or field name: the value that Databricks fills in, or 'any' where that depends on the workspace. */
export type ServerDefaults = Readonly<Record<string, Json>>;

const FILLED_IN_CONF = '.spark_conf[spark.databricks.delta.preview.enabled]';

/** What `actual` holds that is neither declared nor a known default. No list of defaults stays complete. */
export function addedValues(declared: JsonObject, actual: JsonObject, defaults: ServerDefaults): Difference[] {
  const visit = (place: Place, ours: Json | undefined, theirs: Json | undefined): Difference[] => {
    const usual = fieldOf(defaults, place.path) ?? fieldOf(defaults, place.field);
    if (place.path.endsWith(FILLED_IN_CONF) || isBlank(theirs) || usual === 'any' || usual === theirs) return [];
    // Either can fill in any field of a cluster.
    if (fieldOf(ours, 'policy_id') ?? fieldOf(ours, 'is_single_node')) return [];
    if (isObject(theirs)) {
      return Object.entries(theirs).flatMap(([name, value]) =>
        visit(fieldPlace(place, name), fieldOf(ours, name), value),
      );
    }
    if (ours === undefined) return [{ path: place.path, declared: undefined, actual: theirs }];
    if (!isList(ours) || !isList(theirs)) return [];
    const theirEntries = keyedEntries(place.field, theirs);
    return [...(keyedEntries(place.field, ours) ?? [])].flatMap(([key, entry]) =>
      visit(entryPlace(place, key), entry, theirEntries?.get(key)),
    );
  };
  return visit(ROOT, declared, actual);
}
