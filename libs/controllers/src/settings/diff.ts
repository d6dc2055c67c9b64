import { isList, isObject, type Json, type JsonObject } from '@brickyard/databricks';
import { hashOf } from './hash';
import { entryPlace, fieldOf, fieldPlace, isBlank, keyedEntries, type Place, ROOT } from './shape';

export interface Difference {
  readonly path: string;
  readonly declared: Json | undefined;
  readonly actual: Json | undefined;
  /** Databricks accepts this field and need not show it, so its absence proves nothing. */
  readonly writeOnly?: boolean;
}

const WRITE_ONLY_FIELDS = new Set(['apply_policy_default_values', 'access_control_list', 'parent_path', 'password']);

/** For names that mean something else at other paths. */
const WRITE_ONLY_PATHS = /^(triggers?(\[\d+\])?\.table_update\.condition|data_sampling|pipeline_type)$/;

const SECURITY_MODE_ALIASES = new Map<Json, readonly Json[]>([
  ['DATA_SECURITY_MODE_STANDARD', ['USER_ISOLATION']],
  ['DATA_SECURITY_MODE_DEDICATED', ['SINGLE_USER']],
  ['DATA_SECURITY_MODE_AUTO', ['USER_ISOLATION', 'SINGLE_USER']],
]);

export function isWriteOnly({ field, path }: Place): boolean {
  return WRITE_ONLY_FIELDS.has(field) || WRITE_ONLY_PATHS.test(path);
}

/** The declared values that `actual` lacks, and the list entries that it has besides. Fields it adds do not count. */
export function differences(declared: JsonObject, actual: JsonObject): Difference[] {
  return compare(ROOT, declared, actual);
}

function compare(place: Place, declared: Json | undefined, actual: Json | undefined): Difference[] {
  const whole = { path: place.path, declared, actual };
  if (isBlank(declared) && isBlank(actual)) return [];
  if (actual === undefined && isWriteOnly(place)) return [{ ...whole, writeOnly: true }];
  if (isObject(declared)) {
    return Object.entries(declared).flatMap(([name, value]) =>
      compare(fieldPlace(place, name), value, fieldOf(actual, name)),
    );
  }
  if (isList(declared)) return compareLists(place, declared, isList(actual) ? actual : []) ?? [whole];
  return sameScalar(place.field, declared, actual) ? [] : [whole];
}

/** Undefined when the entries cannot be paired. */
function compareLists(place: Place, declared: readonly Json[], actual: readonly Json[]): Difference[] | undefined {
  const declaredByKey = keyedEntries(place.field, declared);
  const actualByKey = keyedEntries(place.field, actual);
  if (declaredByKey && actualByKey) {
    return [...new Set([...declaredByKey.keys(), ...actualByKey.keys()])].flatMap((key) => {
      const pair = { declared: declaredByKey.get(key), actual: actualByKey.get(key) };
      const entry = entryPlace(place, key);
      return pair.declared && pair.actual ? compare(entry, pair.declared, pair.actual) : { path: entry.path, ...pair };
    });
  }
  if (hashOf({ [place.field]: declared }) === hashOf({ [place.field]: actual })) return [];
  if (declared.length !== actual.length || !declared.every(isObject)) return undefined;
  return declared.flatMap((entry, index) => compare(entryPlace(place, index), entry, actual[index]));
}

function sameScalar(field: string, declared: Json | undefined, actual: Json | undefined): boolean {
  if (declared === actual) return true;
  switch (field) {
    case 'format':
      return true;
    case 'channel':
    case 'edition':
    case 'git_provider':
    case 'mode':
      return (
        typeof declared === 'string' && typeof actual === 'string' && declared.toUpperCase() === actual.toUpperCase()
      );
    case 'cluster_name':
      return declared === '';
    case 'zone_id':
      return declared === 'auto';
    case 'data_security_mode':
      return SECURITY_MODE_ALIASES.get(declared ?? null)?.includes(actual ?? null) ?? false;
    case 'job_id':
    case 'dbt_cloud_job_id':
      return typeof declared === 'number' && String(declared) === actual;
    default:
      return false;
  }
}

/** Each value that is not an object, by its path. A list counts as one value. */
export function leaves(value: Json | undefined, place: Place = ROOT): [path: string, value: Json][] {
  if (value === undefined) return [];
  if (!isObject(value)) return [[place.path, value]];
  return Object.entries(value).flatMap(([name, inner]) => leaves(inner, fieldPlace(place, name)));
}

export function pathsOf(found: readonly Difference[]): string[] {
  return found.map(({ path }) => path);
}
