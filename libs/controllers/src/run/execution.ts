import { EXECUTION_ANNOTATION, type FinishedReason, type WorkspacePin } from '@brickyard/api';
import type { Json } from '@brickyard/databricks';
import { keyOf, type KubeObject } from '@brickyard/runtime';
import { sha256 } from '../settings/hash';
import { fieldOf, isObject, textOf } from '../settings/shape';

export interface RunResult {
  readonly reason: FinishedReason;
  readonly message: string;
  readonly startTime?: string | undefined;
  readonly completionTime?: string | undefined;
}

/** What must outlive a restore, which keeps annotations but gives a new uid and no status. */
export interface Execution {
  /** The namespace and name that it is valid under. A copy under another name is a Run of its own. */
  readonly run: string;
  /** The uid that the object first had. */
  readonly seed: string;
  readonly workspace?: WorkspacePin | undefined;
  readonly jobId?: string | undefined;
  readonly runId?: string | undefined;
  readonly result?: RunResult | undefined;
}

const REASONS: readonly FinishedReason[] = ['Succeeded', 'Failed', 'Cancelled', 'Lost'];

export function finishedReasonOf(text: string | undefined): FinishedReason | undefined {
  return REASONS.find((reason) => reason === text);
}

export function newExecution({ metadata }: KubeObject): Execution {
  return { run: keyOf(metadata), seed: metadata.uid };
}

export function executionOf({ metadata }: KubeObject): Execution | 'unreadable' | undefined {
  const annotation = metadata.annotations?.[EXECUTION_ANNOTATION];
  if (annotation === undefined) return undefined;
  const record = parsed(annotation);
  const run = textOf(record, 'run');
  const seed = textOf(record, 'seed');
  if (run === undefined || seed === undefined) return 'unreadable';
  if (run !== keyOf(metadata)) return undefined;

  const storedResult = fieldOf(record, 'result');
  const result = resultIn(storedResult);
  if (storedResult !== undefined && !result) return 'unreadable';
  const workspace = pinIn(fieldOf(record, 'workspace'));
  return { run, seed, workspace, jobId: textOf(record, 'jobId'), runId: textOf(record, 'runId'), result };
}

export function annotationOf({ run, seed, workspace, jobId, runId, result }: Execution): Record<string, string> {
  const record = {
    run,
    seed,
    workspace: pinIn(workspace as Json),
    jobId,
    runId,
    result: resultIn(result as unknown as Json),
  };
  return { [EXECUTION_ANNOTATION]: JSON.stringify(record) };
}

/** Databricks starts one run per token, however often it is sent. */
export function tokenOf({ metadata }: KubeObject, execution: Execution, idempotencyKey: string | undefined): string {
  const parts =
    idempotencyKey === undefined
      ? ['seed', execution.run, execution.seed]
      : ['key', metadata.namespace, idempotencyKey];
  return sha256(parts.join('/'));
}

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function pinIn(value: Json | undefined): WorkspacePin | undefined {
  const host = textOf(value, 'host');
  const principal = textOf(value, 'principal');
  return host !== undefined && URL.canParse(host) && principal !== undefined
    ? { host, id: textOf(value, 'id'), principal }
    : undefined;
}

function resultIn(value: Json | undefined): RunResult | undefined {
  const reason = finishedReasonOf(textOf(value, 'reason'));
  if (!isObject(value) || !reason) return undefined;
  const timeIn = (field: string): string | undefined =>
    textOf(value, field)?.match(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/)?.[0];
  return {
    reason,
    message: textOf(value, 'message') ?? '',
    startTime: timeIn('startTime'),
    completionTime: timeIn('completionTime'),
  };
}
