import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Source } from './sources';
import { temporaryDirectory } from './temporary-directory';

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export const missingFrom = (directory: string, programs: readonly string[]): string[] =>
  programs.filter((name) => !isExecutable(join(directory, name)));

export function findOnPath(program: string, env: NodeJS.ProcessEnv): string | undefined {
  const directories = (env.PATH ?? '').split(delimiter).filter((directory) => isAbsolute(directory));
  return directories.map((directory) => join(directory, program)).find(isExecutable);
}

interface InstallOptions {
  readonly programs: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal | undefined;
  /** Called only if there is something to install. */
  readonly onInstall: (cache: string) => void;
}

/**
 * Gives the directory, in the user's cache, that holds the programs.
 * It installs beside the target and renames, so the target is never half there and racing installers need no lock.
 */
export async function installOnce(
  source: Source,
  { programs, env, signal, onInstall }: InstallOptions,
): Promise<string> {
  const cache = resolve(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'brickyard');
  const target = join(cache, source.name);
  const bin = join(target, 'bin');
  const isInstalled = (): boolean => missingFrom(bin, programs).length === 0;
  if (isInstalled()) return bin;

  onInstall(cache);
  await mkdir(cache, { recursive: true });
  const staging = await temporaryDirectory('.installing-', cache);
  try {
    const isDamaged = existsSync(target) && !isInstalled();
    if (isDamaged) await rm(target, { recursive: true, force: true });
    const staged = join(staging.path, source.name);
    await source.install(staged, signal);
    const missing = missingFrom(join(staged, 'bin'), programs);
    if (missing.length > 0) throw new Error(`${source.origin} did not provide ${missing.join(', ')}.`);
    await rename(staged, target).catch((error: unknown) => {
      const anotherInstallerWon = isInstalled();
      if (!anotherInstallerWon) throw error;
    });
  } finally {
    await staging.remove();
  }
  return bin;
}
