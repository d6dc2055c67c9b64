import { apiError, connect, failure, workspace } from '../testing/harness';

const path = '/Shared/a #1?%+é';
const api = (action) => `/api/2.0/workspace/${action}`;

it('imports, reads and deletes at the very path given, whatever the settings say', async () => {
  const status = '{"object_type":"NOTEBOOK","object_id":9007199254740993,"language":"SQL","modified_at":5}';
  workspace().post(api('mkdirs'), { path: '/Shared' }).reply(200, {});
  workspace().post(api('import'), { path, content: '/wA=', overwrite: false, format: 'DBC' }).reply(200, {});
  workspace().get(api('get-status')).query({ path }).reply(200, status);
  workspace().get(api('export')).query({ path, format: 'DBC' }).reply(200, { content: '/wA=' });
  workspace().post(api('delete'), { path, recursive: false }).reply(200, {});
  const items = connect().api.workspaceItems;

  await items.mkdirs('/Shared');
  await items.import(path, Buffer.of(255, 0), {
    overwrite: false,
    settings: { format: 'DBC', path: '/b', overwrite: true },
  });
  expect(await items.stat(path)).toEqual({
    type: 'notebook',
    objectId: '9007199254740993',
    language: 'SQL',
    modifiedAt: 5,
  });
  expect(await items.export(path, 'DBC')).toEqual(Buffer.of(255, 0));
  await items.delete(path);
});

it.each([
  ['FILE', { type: 'file', size: 0 }],
  ['DIRECTORY', { type: 'directory' }],
  ['REPO', { type: 'other' }],
])('reads a %s', async (object_type, info) => {
  workspace().get(api('get-status')).query({ path }).reply(200, { object_type });
  expect(await connect().api.workspaceItems.stat(path)).toEqual(info);
});

it.each([
  [400, 'RESOURCE_ALREADY_EXISTS', 'alreadyExists'],
  [404, 'RESOURCE_DOES_NOT_EXIST', 'rejected'],
])('fails an import that meets %d %s', async (status, code, kind) => {
  workspace().post(api('import')).reply(status, apiError(code));
  const imported = connect().api.workspaceItems.import(path, Buffer.of(), { overwrite: false, settings: {} });
  expect(await failure(imported)).toMatchObject({ kind, mayHaveActed: false });
});
