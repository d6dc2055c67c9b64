import { entryPlace, fieldPlace, keyedEntries, type Place, ROOT } from '@brickyard/controllers';
import { isList, isObject, type Json, type JsonObject } from '@brickyard/databricks';

export type Step = string | number;

/** A place in a body, with the steps by which a file gives its line. */
export interface Spot extends Place {
  readonly steps: readonly Step[];
}

export const TOP: Spot = { ...ROOT, steps: [] };

export function inside(spot: Spot, name: string): Spot {
  return { ...fieldPlace(spot, name), steps: [...spot.steps, name] };
}

export function entriesAt(spot: Spot, list: readonly Json[]): [Spot, Json][] {
  const keys = [...(keyedEntries(spot.field, list)?.keys() ?? [])];
  return list.map((entry, index) => [
    { ...entryPlace(spot, keys[index] ?? index), steps: [...spot.steps, index] },
    entry,
  ]);
}

/** The same for every entry of a list, and for a task within a loop: `tasks.notebook_task`. */
export function shapeOf({ steps }: Spot): string {
  return steps
    .filter((step) => typeof step === 'string')
    .join('.')
    .replace('.for_each_task.task', '');
}

/** Every value at any depth, outermost first. */
export function* valuesIn(value: Json | undefined, spot = TOP): Generator<[Spot, Json]> {
  if (value === undefined) return;
  yield [spot, value];
  if (isList(value)) for (const [at, entry] of entriesAt(spot, value)) yield* valuesIn(entry, at);
  if (isObject(value)) for (const [name, field] of Object.entries(value)) yield* valuesIn(field, inside(spot, name));
}

export function textsIn(body: JsonObject): [Spot, string][] {
  return [...valuesIn(body)].filter((found): found is [Spot, string] => typeof found[1] === 'string');
}

/** Changes each object at any depth, innermost first. */
export function mapObjects(
  body: JsonObject,
  change: (object: JsonObject, spot: Spot) => JsonObject,
  spot = TOP,
): JsonObject {
  const visit = (value: Json | undefined, at: Spot): Json | undefined => {
    if (isList(value)) return entriesAt(at, value).map(([entryAt, entry]) => visit(entry, entryAt) ?? null);
    return isObject(value) ? mapObjects(value, change, at) : value;
  };
  const fields = Object.entries(body).map(([name, value]) => [name, visit(value, inside(spot, name))] as const);
  return change(Object.fromEntries(fields), spot);
}

export function omit(object: JsonObject, names: readonly string[]): JsonObject {
  const left = new Set(names);
  return Object.fromEntries(Object.entries(object).filter(([name]) => !left.has(name)));
}
