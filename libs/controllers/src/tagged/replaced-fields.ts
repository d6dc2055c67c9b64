import { isObject, type Json, type JsonObject } from '@brickyard/databricks';
import { type FieldChange, fieldChanges } from '../lifecycle/description';
import { addedValues, type ServerDefaults } from '../settings/additions';
import { type Difference, differences } from '../settings/diff';
import { type Field, fieldsOf } from '../settings/fields';
import { fieldOf, isBlank, isWithin } from '../settings/shape';

interface Background {
  /** The spec before an edit, which tells what no read can. */
  readonly earlier: JsonObject;
  readonly defaults: ServerDefaults;
}

/** What a write that replaces all settings changes. */
export function replacedFields(declared: JsonObject, actual: JsonObject, background: Background): FieldChange[] {
  return fieldChanges(replacedValues(declared, actual, background));
}

export function replacedValues(
  declared: JsonObject,
  actual: JsonObject,
  { earlier, defaults }: Background,
): Difference[] {
  const valuesOf = (body: JsonObject): Map<string, Json> =>
    new Map(fieldsOf(body).map(({ path, value }) => [path, value]));
  const [was, is] = [valuesOf(earlier), valuesOf(declared)];
  const found = [
    ...differences(declared, actual).flatMap((difference) => {
      if (!difference.writeOnly) return difference;
      const sent = was.get(difference.path);
      return sent === difference.declared ? [] : { ...difference, actual: sent };
    }),
    ...addedValues(declared, actual, defaults),
  ];
  const isDropped = ({ path, field, value }: Field): boolean => {
    const usual = fieldOf(defaults, field);
    if (is.has(path) || value === usual) return false;
    // False or zero is a setting too, where Databricks would fill in something else.
    if (isBlank(value)) return usual !== undefined && (usual !== 'any' || was.has(path));
    return was.has(path);
  };
  const dropped = fieldsOf(actual)
    .filter((field) => isDropped(field) && !found.some(({ path }) => isWithin(field.path, path)))
    .map(({ path, value }) => ({ path, declared: undefined, actual: value }));
  const named = [...found, ...dropped];
  return [...named, ...continuityChange(declared, actual, named)];
}

/** A job's `continuous` makes it run even when it holds nothing, or only defaults. */
function continuityChange(declared: JsonObject, actual: JsonObject, named: readonly Difference[]): Difference[] {
  const path = 'continuous';
  const isSame = isObject(declared[path]) === isObject(actual[path]);
  if (isSame || named.some((other) => isWithin(other.path, path))) return [];
  return [{ path, declared: declared[path], actual: actual[path] }];
}
