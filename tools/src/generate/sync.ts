import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { CRD_DIRECTORY } from './crds';
import type { GeneratedFiles } from './manifest';

function leftOver(root: string, files: GeneratedFiles): string[] {
  const bases = posix.join(CRD_DIRECTORY, 'bases');
  if (!existsSync(join(root, bases))) return [];
  return readdirSync(join(root, bases))
    .map((name) => posix.join(bases, name))
    .filter((path) => path.endsWith('.yaml') && !(path in files));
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
