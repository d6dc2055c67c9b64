import type { EndpointCase, Scene } from '../case';
import { BYTES, FILE_NAME } from '../samples';

const path = `/Shared/${FILE_NAME}`;
const aFile = ({ ui }) => ui.putObject(path, BYTES);
const aNotebook = ({ ui }) => ui.putObject(path, 'print("größe")', { language: 'PYTHON' });
const aFolder = ({ ui }) => ui.makeFolder(path);
const absent: Partial<Scene> = { means: undefined, fails: ['ResourceDoesNotExist', 'absorbed'] };

const stat: Scene = {
  sdk: () => ['workspace.get_status', { path }],
  client: (api) => api.workspaceItems.stat(path),
  means: ({ object_type, object_id, size, modified_at, language }) => ({
    type: object_type.toLowerCase(),
    objectId: String(object_id),
    size,
    modifiedAt: modified_at,
    language,
  }),
};

const importing = (settings, overwrite: boolean): Scene => ({
  sdk: () => ['workspace.import_', { ...settings, path, content: BYTES.toString('base64'), overwrite }],
  client: (api) => api.workspaceItems.import(path, BYTES, { overwrite, settings }),
});

const exporting = (format: string): Scene => ({
  sdk: () => ['workspace.export', { path, format }],
  client: (api) =>
    api.workspaceItems.export(path, format).then((bytes) => bytes && Buffer.from(bytes).toString('base64')),
  means: ({ content }) => content,
});

const mkdirs: Scene = { sdk: () => ['workspace.mkdirs', { path }], client: (api) => api.workspaceItems.mkdirs(path) };

const remove: Scene = {
  sdk: () => ['workspace.delete', { path, recursive: false }],
  client: (api) => api.workspaceItems.delete(path),
};

export default [
  {
    route: 'GET /api/2.0/workspace/get-status',
    model: 'workspace.ObjectInfo',
    scenes: {
      'a file': { ...stat, given: aFile },
      'a notebook': { ...stat, given: aNotebook },
      'a folder': { ...stat, given: aFolder },
      nothing: { ...stat, ...absent },
    },
  },
  {
    route: 'POST /api/2.0/workspace/import',
    scenes: {
      'a notebook': importing({ format: 'SOURCE', language: 'SQL' }, false),
      'over a file': { ...importing({ format: 'RAW' }, true), given: aFile },
      'a taken path': {
        ...importing({ format: 'RAW' }, false),
        given: aFile,
        fails: ['ResourceAlreadyExists', 'alreadyExists'],
      },
    },
  },
  {
    route: 'GET /api/2.0/workspace/export',
    model: 'workspace.ExportResponse',
    scenes: {
      'a file': { ...exporting('AUTO'), given: aFile },
      'a notebook': { ...exporting('JUPYTER'), given: aNotebook },
      nothing: { ...exporting('SOURCE'), ...absent },
    },
  },
  {
    route: 'POST /api/2.0/workspace/mkdirs',
    scenes: {
      'a folder': mkdirs,
      'a file in the way': { ...mkdirs, given: aFile, fails: ['ResourceAlreadyExists', 'alreadyExists'] },
    },
  },
  {
    route: 'POST /api/2.0/workspace/delete',
    scenes: { 'a file': { ...remove, given: aFile }, nothing: { ...remove, ...absent } },
  },
] satisfies EndpointCase[];
