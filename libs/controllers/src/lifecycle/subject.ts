import { DatabricksError } from '@brickyard/databricks';
import type { Adapter, ManagedPass, Remote, Subject } from './adapter';
import type { Session } from './locator';

export function subjectOf<P extends ManagedPass, R extends Remote>(
  { pass, workspace }: Session<P>,
  adapter: Pick<Adapter<P, R, never>, 'get' | 'noun'>,
  remote: R,
  isNew = false,
): Subject<P, R> {
  const subject = {
    pass,
    workspace,
    isNew,
    remote,
    reread: async (): Promise<R> => {
      const read = await adapter.get(workspace, remote.id, pass);
      if (!read) throw vanished(adapter.noun, remote.id);
      return (subject.remote = read);
    },
  };
  return subject;
}

/** A passing fault, so that the next pass begins again with a read by id. */
export function vanished(noun: string, id: string): DatabricksError {
  return new DatabricksError({
    message: `${noun} ${id} was not found, though it was there a moment ago`,
    kind: 'unavailable',
    operation: 'the read-back',
    mayHaveActed: false,
  });
}
