import { apiError, check, doesNotExist } from '../http';
import { asText, type Json, type JsonObject } from '../json';
import { onDbfs, writeFile } from '../model/files';
import { MINUTE_MS } from '../model/timeline';
import type { Entry } from '../model/tree';
import { bodyOf, bytesOf, type Call, type Handler, numberParameter, textParameter } from './call';

const LARGEST_BLOCK = 1024 * 1024;
const HANDLE_IDLE_MS = 10 * MINUTE_MS;

function entryAt({ world }: Call, given: string): Entry {
  const entry = world.dbfs.get(onDbfs(world, given).path);
  if (!entry) throw doesNotExist(`No file or directory exists on path ${given}.`);
  return entry;
}

function blockIn(body: JsonObject, field: string): Buffer {
  const block = bytesOf(body, field);
  if (block.length <= LARGEST_BLOCK) return block;
  throw apiError(
    400,
    'MAX_BLOCK_SIZE_EXCEEDED',
    `'${field}' has ${block.length} bytes, and may have ${LARGEST_BLOCK}.`,
  );
}

function fileOpenAs(call: Call, handle: Json | undefined): Entry {
  const { dbfsUploads, now } = call.world;
  const upload = dbfsUploads.get(asText(handle));
  if (!upload || now - upload.usedAt >= HANDLE_IDLE_MS)
    throw doesNotExist(`The handle ${asText(handle)} does not exist.`);
  upload.usedAt = now;
  return entryAt(call, upload.path);
}

export const dbfsRoutes = {
  'POST /api/2.0/dbfs/put': (call) => {
    const body = bodyOf(call, 'DbfsPut');
    writeFile(onDbfs(call.world, asText(body.path)), blockIn(body, 'contents'), body.overwrite === true);
    return {};
  },

  // The file is there, and empty, from this moment, so an upload that breaks off leaves a part of it.
  'POST /api/2.0/dbfs/create': (call) => {
    const { world } = call;
    const { path, overwrite } = bodyOf(call, 'DbfsCreate');
    writeFile(onDbfs(world, asText(path)), Buffer.alloc(0), overwrite === true);
    const handle = world.chance.int64();
    world.dbfsUploads.set(handle, { path: asText(path), usedAt: world.now });
    return { handle: BigInt(handle) };
  },

  'POST /api/2.0/dbfs/add-block': (call) => {
    const body = bodyOf(call, 'DbfsAddBlock');
    call.world.dbfs.append(fileOpenAs(call, body.handle), blockIn(body, 'data'));
    return {};
  },

  'POST /api/2.0/dbfs/close': (call) => {
    const { handle } = bodyOf(call, 'DbfsClose');
    call.world.dbfs.append(fileOpenAs(call, handle), Buffer.alloc(0));
    call.world.dbfsUploads.delete(asText(handle));
    return {};
  },

  'GET /api/2.0/dbfs/get-status': (call) => {
    const { path, type, content, modifiedAt } = entryAt(call, textParameter(call, 'path'));
    return { path, is_dir: type === 'directory', file_size: content.length, modification_time: modifiedAt };
  },

  'GET /api/2.0/dbfs/read': (call) => {
    const { path, type, content } = entryAt(call, textParameter(call, 'path'));
    const offset = numberParameter(call, 'offset') ?? 0;
    const length = numberParameter(call, 'length') ?? LARGEST_BLOCK / 2;
    check(type === 'file', `Cannot read ${path}: it is a directory.`);
    check(offset <= content.length, `The offset ${offset} is beyond the end of ${path}.`);
    if (length > LARGEST_BLOCK)
      throw apiError(400, 'MAX_READ_SIZE_EXCEEDED', `Cannot read more than ${LARGEST_BLOCK} bytes.`);
    const block = content.subarray(offset, offset + length);
    return { bytes_read: block.length, data: block.toString('base64') };
  },

  'POST /api/2.0/dbfs/mkdirs': (call) => {
    const { tree, path } = onDbfs(call.world, asText(bodyOf(call, 'Path').path));
    tree.makeFolders(path);
    return {};
  },

  'POST /api/2.0/dbfs/delete': (call) => {
    const { dbfs } = call.world;
    const body = bodyOf(call, 'DeletePath');
    const { path } = entryAt(call, asText(body.path));
    if (!body.recursive && dbfs.children(path).length > 0)
      throw apiError(400, 'IO_ERROR', `The directory ${path} is not empty.`);
    dbfs.remove(path);
    return {};
  },
} satisfies Record<string, Handler>;
