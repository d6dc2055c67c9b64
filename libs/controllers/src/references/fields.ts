import type { Json, JsonObject } from '@brickyard/databricks';
import { isList, isObject, textOf } from '../settings/shape';

export interface Reference {
  readonly kind: string;
  readonly name: string;
}

/** Each field that names an object, with the id field that it stands for. */
const REFERENCE_FIELDS = new Map([
  ['existing_cluster_ref', { kind: 'Cluster', idField: 'existing_cluster_id' }],
  ['job_ref', { kind: 'Job', idField: 'job_id' }],
]);

/** A user's map holds only strings, so an entry of it is never taken for a reference. */
function referenceIn(field: string, value: Json | undefined): (Reference & { idField: string }) | undefined {
  const known = REFERENCE_FIELDS.get(field);
  const name = textOf(value, 'name');
  return known && name !== undefined ? { ...known, name } : undefined;
}

/** Every reference at any depth, once each. */
export function referencesIn(value: unknown): Reference[] {
  const found = new Map<string, Reference>();
  const visit = (inner: unknown): void => {
    if (isList(inner)) inner.forEach(visit);
    if (!isObject(inner)) return;
    for (const [field, fieldValue] of Object.entries(inner)) {
      const reference = referenceIn(field, fieldValue);
      if (reference) found.set(nameOf(reference), reference);
      else visit(fieldValue);
    }
  };
  visit(value);
  return [...found.values()];
}

/** The body with an id in the place of each reference. `ids` goes by `nameOf`. */
export function withIds(body: JsonObject, ids: ReadonlyMap<string, string>): JsonObject {
  const replace = (value: Json): Json => {
    if (isList(value)) return value.map(replace);
    return isObject(value) ? withIds(value, ids) : value;
  };
  return Object.fromEntries(
    Object.entries(body).map(([field, value]) => {
      const reference = referenceIn(field, value);
      const id = reference && ids.get(nameOf(reference));
      return reference && id !== undefined ? [reference.idField, id] : [field, value && replace(value)];
    }),
  );
}

export function nameOf({ kind, name }: Reference): string {
  return `${kind} ${name}`;
}
