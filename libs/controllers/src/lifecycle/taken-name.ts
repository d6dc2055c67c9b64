import { DatabricksError } from '@brickyard/databricks';

/** For a write that asks for a unique name. Elsewhere a conflict is a race that the next read settles; here it lasts until a person acts. */
export function refuseTakenName(error: unknown): never {
  const isTaken =
    error instanceof DatabricksError && (error.kind === 'alreadyExists' || error.code === 'RESOURCE_CONFLICT');
  if (!isTaken) throw error;
  const { operation, message, status, code, mayHaveActed } = error;
  throw new DatabricksError({ kind: 'rejected', operation, message, status, code, mayHaveActed });
}

/** For an update, whose conflict is about the name only if it asks for a new one. */
export function refuseTakenNameIf(renames: boolean, write: Promise<void>): Promise<void> {
  return renames ? write.catch(refuseTakenName) : write;
}
