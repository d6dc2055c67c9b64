import type { Json, JsonObject } from '@brickyard/databricks';
import { leaves } from '../settings/diff';
import { keeping } from '../settings/ignore';

/** Names in Unity Catalog, which ignores their case. */
const CATALOG_NAMES = [
  'catalog',
  'schema',
  'target',
  'event_log.catalog',
  'event_log.schema',
  'ingestion_definition.connection_name',
  'gateway_definition.connection_name',
  'gateway_definition.gateway_storage_catalog',
  'gateway_definition.gateway_storage_schema',
];

function meaningOf(path: string, value: Json | undefined): Json | undefined {
  if (typeof value !== 'string') return value;
  return path === 'storage' ? value.replace(/^dbfs:/, '').replace(/\/$/, '') : value.toLowerCase();
}

/** `actual`, spelt as `declared` spells it wherever the two mean the same. */
export function spelledAs(declared: JsonObject, actual: JsonObject): JsonObject {
  const [ours, theirs] = [new Map(leaves(declared)), new Map(leaves(actual))];
  const alike = ['storage', ...CATALOG_NAMES].filter(
    (path) => ours.has(path) && meaningOf(path, ours.get(path)) === meaningOf(path, theirs.get(path)),
  );
  // That one belongs to the request, and never reads back.
  return keeping(actual, declared, [...alike, 'allow_duplicate_names']);
}
