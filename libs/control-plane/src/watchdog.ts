import { spawn } from 'node:child_process';

/**
 * Runs a shell script once this process has ended, and returns a function that calls it off.
 * The shell waits on a pipe that the kernel closes however we end, so it needs no signal handler and covers SIGKILL.
 */
export function afterOurExit(script: string, argument: string): () => void {
  const shell = spawn('/bin/sh', ['-c', `read -r _; ${script}`, 'brickyard-watchdog', argument], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  shell.unref();
  return () => {
    shell.kill('SIGKILL');
  };
}
