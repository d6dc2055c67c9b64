import { asText, type JsonObject, unlessEmpty } from '../json';
import type { Entry } from '../model/tree';
import { deleteObject, findObject, importObject, makeFolders } from '../model/workspace-objects';
import { exportOf } from '../rules/notebooks';
import { bodyOf, bytesOf, type Call, flagParameter, type Handler, textParameter, Verbatim } from './call';

const objectAsked = (call: Call): Entry => findObject(call.world, textParameter(call, 'path'));

function objectInfo({ world }: Call, entry: Entry): JsonObject {
  const { type } = entry;
  const hasTimes = type === 'file' || (type === 'notebook' && world.switches.notebookHasModifiedAt);
  return {
    object_type: type.toUpperCase(),
    path: entry.path,
    language: entry.language,
    object_id: BigInt(entry.id),
    resource_id: entry.id,
    size: type === 'file' ? entry.content.length : undefined,
    ...(hasTimes ? { created_at: entry.createdAt, modified_at: entry.modifiedAt } : {}),
  };
}

export const workspaceObjectRoutes = {
  'POST /api/2.0/workspace/import': (call) => {
    const request = bodyOf(call, 'Import');
    importObject(call.world, request, bytesOf(request, 'content'));
    return {};
  },

  'GET /api/2.0/workspace/export': (call) => {
    const { content, fileType } = exportOf(
      objectAsked(call),
      call.query.get('format') ?? 'SOURCE',
      call.world.chance.hex(16),
    );
    if (flagParameter(call, 'direct_download')) {
      return new Verbatim(200, { 'content-type': 'application/octet-stream' }, Buffer.from(content));
    }
    return { content: content.toString('base64') || undefined, file_type: fileType };
  },

  'GET /api/2.0/workspace/get-status': (call) => objectInfo(call, objectAsked(call)),

  'GET /api/2.0/workspace/list': (call) => {
    const entry = objectAsked(call);
    const listed = entry.type === 'directory' ? call.world.objects.children(entry.path) : [entry];
    return { objects: unlessEmpty(listed.map((child) => objectInfo(call, child))) };
  },

  'POST /api/2.0/workspace/mkdirs': (call) => {
    makeFolders(call.world, asText(bodyOf(call, 'Path').path));
    return {};
  },

  'POST /api/2.0/workspace/delete': (call) => {
    const { path, recursive } = bodyOf(call, 'DeletePath');
    deleteObject(call.world, asText(path), recursive === true);
    return {};
  },
} satisfies Record<string, Handler>;
