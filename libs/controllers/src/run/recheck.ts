import { RECONCILE_AT_ANNOTATION } from '@brickyard/api';
import { DatabricksError } from '@brickyard/databricks';
import { connect } from '../connection/connect';
import type { Outcome } from '../lifecycle/outcome';
import { hashOf } from '../settings/hash';
import { follow } from './follow';
import type { RunPass } from './run';

/** Stands for the present value of the reconcile-at annotation. */
export function recheckMarkOf({ object }: RunPass): string | undefined {
  const value = object.metadata.annotations?.[RECONCILE_AT_ANNOTATION];
  return value === undefined ? undefined : hashOf(value);
}

/** Reads a finished run again, since a repair revives it. Whatever goes wrong, its known result stands meanwhile. */
export async function recheck(pass: RunPass, id: string): Promise<Outcome | 'unchanged' | 'postponed'> {
  const { tasks } = pass.status;
  try {
    const workspace = await connect(pass);
    if (workspace.kind !== 'workspace') return 'postponed';
    if (!(await workspace.api.runs.get(id))) return 'unchanged';
    pass.record({ completionTime: undefined });
    const outcome = await follow(pass, workspace, id);
    return outcome.reason === 'Verifying' || outcome.reason === 'Lost' ? 'postponed' : outcome;
  } catch (error) {
    if (!(error instanceof DatabricksError)) throw error;
    pass.context.log.warn({ id }, `Could not read the finished run again: ${error.message}`);
    pass.record({ tasks });
    return 'postponed';
  }
}
