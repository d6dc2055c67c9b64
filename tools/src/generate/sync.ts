import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { CRD_DIRECTORY } from './crds';
import type { GeneratedFiles } from './manifest';
import { REFERENCE_DIRECTORY } from './reference';

/** The folders that hold one file for each kind. */
const PER_KIND = [
  { directory: posix.join(CRD_DIRECTORY, 'bases'), extension: '.yaml' },
  { directory: REFERENCE_DIRECTORY, extension: '.md' },
];

function leftOver(root: string, files: GeneratedFiles): string[] {
  return PER_KIND.filter(({ directory }) => existsSync(join(root, directory))).flatMap(({ directory, extension }) =>
    readdirSync(join(root, directory))
      .map((name) => posix.join(directory, name))
      .filter((path) => path.endsWith(extension) && !(path in files)),
  );
}

/** The paths that `sync` would write or remove. */
export function stalePaths(root: string, files: GeneratedFiles): string[] {
  const isCurrent = (path: string): boolean =>
    existsSync(join(root, path)) && readFileSync(join(root, path), 'utf8') === files[path];
  return [...Object.keys(files).filter((path) => !isCurrent(path)), ...leftOver(root, files)];
}

/** Returns the paths that it changed. */
export function sync(root: string, files: GeneratedFiles): string[] {
  const stale = stalePaths(root, files);
  for (const path of stale) {
    const target = join(root, path);
    const content = files[path];
    if (content === undefined) {
      rmSync(target);
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
  return stale;
}
