import type { RunSpec } from '@brickyard/api';
import type { JsonObject } from '@brickyard/databricks';
import { hashOf } from '../settings/hash';
import { requestBody } from '../settings/merge';

export function declaredBody(spec: RunSpec): JsonObject {
  return requestBody(spec.runNow ?? spec.submit, spec.extraSettings);
}

/** Of the request as it is declared, so that it stays the same when a reference comes to mean another id. */
export function requestHashOf(spec: RunSpec): string {
  const body = declaredBody(spec);
  const { job_parameters = {} } = body;
  return hashOf(
    spec.runNow ? { runNow: { ...body, job_id: jobIdIn(body) ?? null, job_parameters } } : { submit: body },
  );
}

/** Anything but an id is left for the client to refuse. */
export function jobIdIn({ job_id: id }: JsonObject): string | undefined {
  return typeof id === 'string' || typeof id === 'number' ? /^\d{1,19}$/.exec(String(id))?.[0] : undefined;
}
