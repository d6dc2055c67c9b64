import { EXECUTION_ANNOTATION } from '@brickyard/api';
import { annotationBytes, bytesBesideStatus, isDeeperThan, jsonBytes } from '@brickyard/runtime';
import { printable } from '../text';
import { type DatabricksObject, isBoundOrPending, isDeleting, isFinished, readyCondition } from './object';
import { type Outcome, stalled } from './outcome';

/** Below the depth at which the cache cuts a spec short, so a spec that was cut is always refused. */
const MAX_DEPTH = 100;
/** etcd takes 1,572,864 bytes. The rest is for the finalizer, and for a status with its longest messages. */
const MAX_BYTES = 1_500_000;
/** The status of a Run holds errors and outputs, and that of a scope an entry for each of 999 keys. */
const MAX_BYTES_BY_KIND: Readonly<Record<string, number>> = { Run: 1_100_000, SecretScope: 1_100_000 };
/** The API server takes 262,144 bytes. The rest is for the execution annotation. */
const MAX_RUN_ANNOTATION_BYTES = 250_000;

/** A path's quotes, and the hash that status may keep beside it. */
const BYTES_PER_PATH = 40;
/** A library's name, hash, state and error, in ASCII. */
const BYTES_PER_LIBRARY = 800;

const count = (bytes: number): string => bytes.toLocaleString('en-US');

/** Why nothing is done for an object that is too deep, or that leaves no room for what the manager must store in it. */
export function refuseOversized(object: DatabricksObject): Outcome | undefined {
  const isRun = object.kind === 'Run';
  // A deletion must always finish, and a run that has started must be followed to its end.
  if (isDeleting(object) || isFinished(object) || (isRun && object.status?.id !== undefined)) return undefined;

  const [deepField] = Object.entries(object.spec).find(([, value]) => isDeeperThan(value, MAX_DEPTH)) ?? [];
  if (deepField !== undefined) {
    return stalled('Rejected', `spec.${printable(deepField, 60)} is nested more than ${MAX_DEPTH} deep. Flatten it.`);
  }
  if (isAccepted(object)) return undefined;
  return refuseLarge(object) ?? (isRun ? refuseAnnotations(object) : undefined);
}

/** What is under way goes on until its next edit, even if it was over the limit from the start. */
function isAccepted(object: DatabricksObject): boolean {
  const { kind, metadata, status } = object;
  if (!isBoundOrPending(status)) return false;
  if (kind === 'Run') return true;
  return status?.observedGeneration === metadata.generation && readyCondition(object)?.reason !== 'Rejected';
}

function refuseLarge(object: DatabricksObject): Outcome | undefined {
  const limit = MAX_BYTES_BY_KIND[object.kind] ?? MAX_BYTES;
  const repeated = bytesRepeatedInStatus(object);
  const bytes = bytesBesideStatus(object) + repeated;
  if (bytes <= limit) return undefined;
  const share = repeated > 0 ? ` That includes ${count(repeated)} for what its status would repeat of its spec.` : '';
  return stalled('Rejected', `Too large: ${count(bytes)} bytes, and the limit is ${count(limit)}. Shorten it.${share}`);
}

function refuseAnnotations(run: DatabricksObject): Outcome | undefined {
  const bytes = annotationBytes(run) - Buffer.byteLength(run.metadata.annotations?.[EXECUTION_ANNOTATION] ?? '');
  if (bytes <= MAX_RUN_ANNOTATION_BYTES) return undefined;
  return stalled(
    'Rejected',
    `Its annotations have ${count(bytes)} bytes, and a Run's limit is ${count(MAX_RUN_ANNOTATION_BYTES)}. Shorten them. kubectl apply keeps a copy of the manifest there, unless it is given --server-side.`,
  );
}

function bytesRepeatedInStatus({ kind, spec }: DatabricksObject): number {
  const { settings, extraSettings, libraries = [], acls } = spec as Record<string, unknown> & { libraries?: unknown[] };
  if (kind === 'SecretScope') return acls ? jsonBytes(acls) : 0;
  if (kind !== 'Cluster' && kind !== 'SqlWarehouse') return 0;
  return pathBytes(settings ?? {}, 0) + pathBytes(extraSettings ?? {}, 0) + libraries.length * BYTES_PER_LIBRARY;
}

/** The paths of all values together, counted without building them. */
function pathBytes(value: unknown, prefixBytes: number): number {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length === 0) return prefixBytes + BYTES_PER_PATH;
  return entries.reduce((sum, [name, inner]) => sum + pathBytes(inner, prefixBytes + jsonBytes(name)), 0);
}
