import { createLogger, LeaseLostError, StartupError } from '@brickyard/runtime';
import { parseFlags } from './flags';
import { runManager } from './run-manager';

const stop = new AbortController();
// Once only, so that a second signal ends the process without waiting.
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stop.abort());

function die(error: unknown): never {
  const log = createLogger('fatal', process.stderr);
  if (error instanceof StartupError || error instanceof LeaseLostError)
    log.fatal(error.message.replace(/\s*\n\s*/g, ' '));
  else log.fatal({ err: error }, 'the manager failed');
  process.exit(1);
}

// Node's own report would print the whole error, with whatever request hangs on it.
process.on('uncaughtException', die);

try {
  const flags = parseFlags(process.argv.slice(2), process.env);
  await runManager(flags, process.env, createLogger(flags.logLevel), stop.signal);
  process.exit(0);
} catch (error) {
  die(error);
}
