import { expectError, expectInvalid, startWorkspace } from '../testing/start-workspace';

const MB = 1024 * 1024;
const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const zeros = (length) => Buffer.alloc(length).toString('base64');

describe('DBFS', () => {
  it('puts, reads and deletes, and overwrites only when told to', async () => {
    const { workspace, write, post, read, get } = startWorkspace();
    const path = '/data/a.bin';
    await write('dbfs/put', { path: `dbfs:${path}`, contents: EVERY_BYTE.toString('base64') });
    expectError(await post('dbfs/put', { path }), 400, 'RESOURCE_ALREADY_EXISTS');
    expect(workspace.files()).toMatchObject([{ path: `dbfs:${path}`, bytes: EVERY_BYTE }]);
    expect(await read('dbfs/get-status', { path })).toMatchObject({ path, is_dir: false, file_size: 256 });
    expect(await read('dbfs/read', { path, offset: 254 })).toEqual({ bytes_read: 2, data: '/v8=' });
    expectError(await post('dbfs/mkdirs', { path: `${path}/b` }), 400, 'RESOURCE_ALREADY_EXISTS');
    expectError(await post('dbfs/delete', { path: '/data' }), 400, 'IO_ERROR');
    await write('dbfs/put', { path, overwrite: true });
    expect(workspace.file(`dbfs:${path}`)).toMatchObject({ text: '', writes: 2 });
    await write('dbfs/delete', { path });
    expectError(await get('dbfs/get-status', { path }), 404, 'RESOURCE_DOES_NOT_EXIST');
  });

  it('moves 1 MB at a time, and half of that by default', async () => {
    const { write, post, read, get } = startWorkspace();
    const path = '/a';
    expectError(await post('dbfs/put', { path, contents: zeros(MB + 1) }), 400, 'MAX_BLOCK_SIZE_EXCEEDED');
    const { handle } = await write('dbfs/create', { path });
    await write('dbfs/add-block', { handle, data: zeros(MB) });
    await write('dbfs/add-block', { handle, data: zeros(1) });
    await write('dbfs/close', { handle });
    expectError(await post('dbfs/close', { handle }), 404, 'RESOURCE_DOES_NOT_EXIST');
    expect((await read('dbfs/get-status', { path })).file_size).toBe(MB + 1);
    expect((await read('dbfs/read', { path })).bytes_read).toBe(MB / 2);
    expectError(await get('dbfs/read', { path, length: MB + 1 }), 400, 'MAX_READ_SIZE_EXCEEDED');
  });

  it('leaves a part of the file when an upload idles for ten minutes', async () => {
    const { workspace, clock, write, post } = startWorkspace();
    const { handle } = await write('dbfs/create', { path: '/a' });
    await write('dbfs/add-block', { handle, data: btoa('half') });
    await clock.advance(600_000);
    expectError(await post('dbfs/add-block', { handle, data: btoa('rest') }), 404, 'RESOURCE_DOES_NOT_EXIST', 'handle');
    expect(workspace.file('dbfs:/a').text).toBe('half');
  });
});

describe('files on a volume', () => {
  const folder = '/Volumes/main/raw/drop/in';
  const file = `fs/files${folder}/a`;

  it('overwrites by default, and tells the time in whole seconds', async () => {
    const { workspace, clock, call } = startWorkspace();
    const second = clock.now();
    await clock.advance(999);
    expect((await call('PUT', file, Buffer.from('one'))).status).toBe(204);
    await call('PUT', file, Buffer.from('three'));
    expectError(await call('PUT', `${file}?overwrite=false`, Buffer.from('x')), 409, 'ALREADY_EXISTS');
    const { headers, text } = await call('HEAD', file.replace('main', 'MAIN'));
    expect([text, headers['content-length'], Date.parse(headers['last-modified'])]).toEqual(['', '5', second]);
    expect((await call('DELETE', file)).status).toBe(204);
    expect(await call('HEAD', file)).toMatchObject({ status: 404, text: '' });
    expect(workspace.requests.writes().map(({ acted }) => acted)).toEqual([true, true, false, true]);
  });

  it('keeps files and directories apart, and deletes only an empty one', async () => {
    const { workspace, call, read } = startWorkspace();
    workspace.ui.putFile(`${folder}/a`, 'x');
    await call('PUT', `fs/directories${folder}/b`);
    expect((await call('HEAD', `fs/files${folder}`)).status).toBe(404);
    expect((await call('HEAD', `fs/directories${folder}`)).status).toBe(200);
    expectError(await call('PUT', `fs/files${folder}`, Buffer.from('x')), 409, 'ALREADY_EXISTS', 'directory');
    expect((await read(`fs/directories${folder}`)).contents).toMatchObject([
      { name: 'a', file_size: 1 },
      { name: 'b', is_directory: true },
    ]);
    expect((await call('DELETE', `fs/directories${folder}`)).status).toBe(400);
    expect((await call('DELETE', `fs/directories${folder}/b`)).status).toBe(204);
  });

  it('needs a volume', async () => {
    const { workspace, call } = startWorkspace();
    const restore = workspace.ui.markVolumeMissing('main.raw.drop');
    expectError(await call('PUT', file, Buffer.from('x')), 404, 'NOT_FOUND', 'main.raw.drop');
    expectInvalid(await call('PUT', 'fs/files/tmp/a', Buffer.from('x')), '/Volumes/');
    restore();
    expect((await call('PUT', file, Buffer.from('x'))).status).toBe(204);
  });

  it('carries every byte, and an escaped name, over HTTP', async () => {
    const { workspace } = startWorkspace();
    const listener = await workspace.listen();
    const name = 'a b#?%+é';
    const url = `${listener.url}/api/2.0/fs/files${folder}/${encodeURIComponent(name)}`;
    const headers = { authorization: `Bearer ${workspace.token}` };
    try {
      await fetch(url, { method: 'PUT', headers, body: EVERY_BYTE });
      expect(Buffer.from(await (await fetch(url, { headers })).arrayBuffer())).toEqual(EVERY_BYTE);
      expect((await fetch(url, { method: 'HEAD', headers })).headers.get('content-length')).toBe('256');
      expect(workspace.files()).toMatchObject([{ path: `${folder}/${name}` }]);
    } finally {
      await listener.close();
    }
  });
});
