import { types } from 'node:util';
import { destination as descriptor, type DestinationStream, type Logger, pino, stdTimeFunctions } from 'pino';

export type { Logger };

/** An error's other members, and its cause, can hold a request with its token and body. */
function describeError(error: unknown): unknown {
  if (typeof error !== 'object' || error === null) return error;
  const { name, message, stack } = error as Partial<Error>;
  return { name, message, stack };
}

function describeErrors(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, types.isNativeError(value) ? describeError(value) : value]),
  );
}

/** JSON lines, on standard output unless a destination is given. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }), log: describeErrors },
      serializers: { err: describeError },
    },
    // By default pino buffers, which reorders the last lines before an exit and loses them in a kill.
    destination ?? descriptor({ sync: true }),
  );
}
