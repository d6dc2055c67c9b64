import { conformance } from './command';

// Started with `node --import tsx`: the tsx command may kill its child after a signal, before it has cleaned up.
const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => {
    if (!interruption.signal.aborted) console.log('Interrupted. Removing what was created before leaving.');
    interruption.abort();
  });
}
// A closed terminal or pipe must not cut the cleaning up short.
process.stdout.on('error', () => interruption.abort());

try {
  const output = { print: console.log, signal: interruption.signal };
  process.exitCode = await conformance(process.argv.slice(2), process.env, output);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
