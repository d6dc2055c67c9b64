import type { Json, JsonObject } from '@brickyard/databricks';
import { leaves } from '../settings/diff';
import { keeping } from '../settings/ignore';
import { isBlank } from '../settings/shape';

export const IMMUTABLE = [
  'storage',
  'ingestion_definition.connection_name',
  'ingestion_definition.ingestion_gateway_id',
  'ingestion_definition.ingest_from_uc_foreign_catalog',
  'gateway_definition.connection_id',
  'gateway_definition.connection_name',
  'gateway_definition.gateway_storage_catalog',
  'gateway_definition.gateway_storage_name',
  'gateway_definition.gateway_storage_schema',
];

/** A pipeline has each of these for its whole life, or never. */
const LIFELONG = ['catalog', 'ingestion_definition', 'gateway_definition'];

function isChange(ours: Json | undefined, theirs: Json | undefined): boolean {
  return ours === false ? theirs === true : !isBlank(ours) && ours !== theirs;
}

/** The paths at which `request` asks for what only a new pipeline could have. A field that it leaves out is Databricks' to fill. */
export function immutableChanges(request: JsonObject, actual: JsonObject): string[] {
  const [ours, theirs] = [new Map(leaves(request)), new Map(leaves(actual))];
  return [
    ...LIFELONG.filter((field) => isBlank(request[field]) !== isBlank(actual[field])),
    ...IMMUTABLE.filter((path) => isChange(ours.get(path), theirs.get(path))),
  ];
}

/** An update must repeat these exactly, since leaving one out or spelling it otherwise can count as a change. */
export function withImmutablesOf(actual: JsonObject, request: JsonObject): JsonObject {
  const theirs = new Map(leaves(actual));
  return keeping(
    request,
    actual,
    IMMUTABLE.filter((path) => theirs.has(path)),
  );
}
