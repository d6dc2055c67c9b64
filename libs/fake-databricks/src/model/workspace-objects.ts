import { posix } from 'node:path';
import { alreadyExists, apiError, check, doesNotExist } from '../http';
import { asText, type JsonObject } from '../json';
import { detect, parseImport } from '../rules/notebooks';
import { cleanPath, type Entry } from './tree';
import type { World } from './world';

const LARGEST_BYTES = 10 * 1024 * 1024;

/** `/Workspace/Shared` and `/Shared` are one folder, which replies call by the shorter name. */
export const objectPath = (path: string): string => cleanPath(path).replace(/^\/Workspace(\/|$)/, '/');

export function findObject(world: World, path: string): Entry {
  const entry = world.objects.get(objectPath(path));
  if (!entry) throw doesNotExist(`Path (${path}) doesn't exist.`);
  return entry;
}

export const makeFolders = (world: World, path: string): void => world.objects.makeFolders(objectPath(path));

export function importObject(world: World, request: JsonObject, content: Buffer): void {
  if (content.length > LARGEST_BYTES) {
    throw apiError(400, 'MAX_NOTEBOOK_SIZE_EXCEEDED', `The content exceeds the limit of ${LARGEST_BYTES} bytes.`);
  }
  const asked = {
    path: objectPath(asText(request.path)),
    format: asText(request.format) || 'SOURCE',
    language: asText(request.language) || undefined,
  };
  const { path, format, language } = asked.format === 'AUTO' ? detect(asked.path, content) : asked;
  check(format !== 'DBC' || !request.overwrite, 'overwrite is not supported for the DBC format.');
  const contents = parseImport(format, language, content);
  const parent = posix.dirname(path);
  if (world.objects.get(parent)?.type !== 'directory')
    throw doesNotExist(`The parent folder (${parent}) does not exist.`);
  const old = world.objects.get(path);
  if (old && !request.overwrite) throw alreadyExists(`Path (${path}) already exists.`);
  check(
    !old || old.type === contents.type,
    `Cannot overwrite the ${old?.type ?? ''} at ${path} with a ${contents.type}.`,
  );
  world.objects.write(path, contents, world.switches.overwriteKeepsObjectId);
}

export function deleteObject(world: World, given: string, recursive: boolean): void {
  const { path } = findObject(world, given);
  if (!recursive && world.objects.children(path).length > 0) {
    throw apiError(400, 'DIRECTORY_NOT_EMPTY', `Folder (${path}) is not empty.`);
  }
  world.objects.remove(path);
}
