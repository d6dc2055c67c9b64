import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { condaForge, type EnvtestRelease, envtest, OFFICIAL_ENVTEST, type Source } from './sources';
import { temporaryDirectory } from './temporary-directory';

const PROGRAMS = ['etcd', 'kube-apiserver', 'kubectl'];

export interface Binaries {
  etcd: string;
  kubeApiserver: string;
  kubectl: string;
}

interface FindOptions {
  env?: NodeJS.ProcessEnv;
  release?: EnvtestRelease;
  signal?: AbortSignal | undefined;
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

const missingFrom = (directory: string): string[] => PROGRAMS.filter((name) => !isExecutable(join(directory, name)));

const binariesIn = (directory: string): Binaries => ({
  etcd: resolve(directory, 'etcd'),
  kubeApiserver: resolve(directory, 'kube-apiserver'),
  kubectl: resolve(directory, 'kubectl'),
});

function chooseSource(env: NodeJS.ProcessEnv, release: EnvtestRelease): Source {
  const directories = (env.PATH ?? '').split(delimiter).filter((directory) => isAbsolute(directory));
  const micromamba = directories.map((directory) => join(directory, 'micromamba')).find(isExecutable);
  return micromamba ? condaForge(micromamba, env) : envtest(release);
}

/** Installs beside the target and renames, so the target is never half there and racing installers need no lock. */
async function install(source: Source, cache: string, signal: AbortSignal | undefined): Promise<void> {
  await mkdir(cache, { recursive: true });
  const target = join(cache, source.name);
  const staging = await temporaryDirectory('.installing-', cache);
  try {
    const isDamaged = existsSync(target) && missingFrom(join(target, 'bin')).length > 0;
    if (isDamaged) await rm(target, { recursive: true, force: true });
    const staged = join(staging.path, source.name);
    await source.install(staged, signal);
    const missing = missingFrom(join(staged, 'bin'));
    if (missing.length > 0) throw new Error(`${source.origin} did not provide ${missing.join(', ')}.`);
    await rename(staged, target).catch((error: unknown) => {
      const anotherInstallerWon = missingFrom(join(target, 'bin')).length === 0;
      if (!anotherInstallerWon) throw error;
    });
  } finally {
    await staging.remove();
  }
}

/** Takes the programs from KUBEBUILDER_ASSETS, else installs them once into the user's cache. */
export async function findBinaries(
  progress?: (message: string) => void,
  { env = process.env, release = OFFICIAL_ENVTEST, signal }: FindOptions = {},
): Promise<Binaries> {
  const assets = env.KUBEBUILDER_ASSETS;
  if (assets) {
    const missing = missingFrom(assets);
    if (missing.length === 0) return binariesIn(assets);
    throw new Error(
      `KUBEBUILDER_ASSETS is ${JSON.stringify(assets)}, which holds no executable ${missing.join(', ')}. ` +
        'Correct it, or unset it to have them installed.',
    );
  }

  const source = chooseSource(env, release);
  const cache = resolve(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'brickyard');
  const directory = join(cache, source.name, 'bin');
  if (missingFrom(directory).length > 0) {
    progress?.(`Installing etcd, kube-apiserver and kubectl from ${source.origin} into ${cache} (only once)`);
    await install(source, cache, signal);
  }
  return binariesIn(directory);
}
