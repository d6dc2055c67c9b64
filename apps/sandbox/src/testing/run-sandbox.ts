import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { findBinaries } from '@brickyard/control-plane';
import { shellQuote } from '../terminal';

export const packageRoot = join(__dirname, '../../../..');

const running = new Set<ChildProcess>();

/** Runs the built sandbox from an unrelated directory, with `scratch` as its only place for temporary files. */
export function runSandbox(args: string[], { scratch, env = {} }) {
  const child = spawn(process.execPath, [join(packageRoot, 'dist/sandbox.js'), ...args], {
    cwd: scratch,
    env: { ...process.env, TMPDIR: scratch, ...env },
  });
  running.add(child);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const finished = once(child, 'close').then(([code]) => ({ code, ...output }));

  const isUp = new Promise<string>((resolve) => {
    child.stdout.on('data', () => output.stdout.includes('Ctrl-C stops it') && resolve(output.stdout));
  });

  return {
    child,
    finished,
    /** Resolves with all that it printed on the way. */
    untilUp: () =>
      Promise.race([isUp, finished.then((end) => Promise.reject(new Error(`It ended:\n${end.stdout}${end.stderr}`)))]),
  };
}

/** Wraps the control plane's programs so that each notes its pid. */
export async function recordPids(directory: string) {
  const record = join(directory, 'pids');
  for (const program of Object.values(await findBinaries())) {
    const script = `#!/bin/sh\necho $$ >> ${shellQuote(record)}\nexec ${shellQuote(program)} "$@"`;
    writeFileSync(join(directory, basename(program)), script, { mode: 0o755 });
  }
  return {
    env: { KUBEBUILDER_ASSETS: directory },
    pids: () => readFileSync(record, 'utf8').trim().split('\n').map(Number),
  };
}

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function killSandboxes() {
  for (const child of running) child.kill('SIGKILL');
  running.clear();
}
