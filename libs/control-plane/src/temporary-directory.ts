import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { afterOurExit } from './watchdog';

export interface TemporaryDirectory {
  readonly path: string;
  remove(): Promise<void>;
}

/** A private directory that does not outlive this process. */
export async function temporaryDirectory(prefix: string, parent = tmpdir()): Promise<TemporaryDirectory> {
  const path = await mkdtemp(resolve(parent, prefix));
  // The pause lets the watchdogs of the processes that write here kill them first.
  const callOff = afterOurExit('sleep 1; rm -rf "$1"', path);
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true });
      callOff();
    },
  };
}
