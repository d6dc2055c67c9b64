import fc from 'fast-check';
import { MAX_DOWNLOAD_BYTES } from '..';
import { apiError, connect, failure, simulate, workspace } from '../testing/harness';

const PATH = '/Volumes/main/raw/in/a #1?%é.bin';
const ENCODED = '/Volumes/main/raw/in/a%20%231%3F%25%C3%A9.bin';
const [FILE, DIRECTORY] = [`/api/2.0/fs/files${ENCODED}`, `/api/2.0/fs/directories${ENCODED}`];
const bytes = (length) => Buffer.alloc(length, Buffer.from(Array.from({ length: 251 }, (_, n) => 255 - n)));

describe('on a volume', () => {
  it.each([0, 300])('writes and reads %d bytes exactly', async (size) => {
    const content = bytes(size);
    const modified = 'Thu, 01 Jan 2026 00:00:00 GMT';
    workspace()
      .put(`${FILE}?overwrite=false`, (sent) => sent === content.toString('hex'))
      .matchHeader('content-type', 'application/octet-stream')
      .reply(204);
    workspace()
      .head(FILE)
      .reply(200, '', { 'content-length': String(size), 'last-modified': modified });
    workspace().get(FILE).reply(200, content).delete(FILE).reply(204);
    const { files } = connect().api;

    await files.upload(PATH, new Uint8Array([1, ...content]).subarray(1), { overwrite: false });
    expect(await files.stat(PATH)).toEqual({ type: 'file', size, modifiedAt: Date.UTC(2026, 0, 1) });
    expect(await files.download(PATH)).toEqual(content);
    await files.delete(PATH);
  });

  it('tells a directory from a file', async () => {
    workspace().head(FILE).reply(404).head(DIRECTORY).reply(200);
    expect(await connect().api.files.stat(PATH)).toEqual({ type: 'directory' });
  });

  it.each([
    [404, apiError('NOT_FOUND', 'The file being accessed is not found.'), undefined],
    [404, '', 'unavailable'],
    [404, { message: 'Not Found' }, 'unavailable'],
    [404, apiError('ENDPOINT_NOT_FOUND'), 'unavailable'],
    [403, apiError('PERMISSION_DENIED'), 'forbidden'],
  ])('takes %d %j for absence only if Databricks says so', async (status, body, kind) => {
    const adapter = async ({ method }) => ({
      status,
      headers: {},
      body: method === 'HEAD' || !body ? '' : JSON.stringify(body),
    });
    const { files } = connect({ adapter }).api;
    for (const call of [files.stat, files.download, files.delete]) {
      expect(await call(PATH).catch((error) => error.kind)).toBe(kind);
    }
  });

  it('does not take a login page for a file', async () => {
    const { files } = connect({
      adapter: async () => ({ status: 200, headers: { 'Content-Type': 'text/html' }, body: '<html>' }),
    }).api;
    expect((await failure(files.stat(PATH))).message).toContain('login page');
    expect((await failure(files.download(PATH))).message).toContain('login page');
  });

  it('refuses a file over the limit', async () => {
    const { files } = connect({
      adapter: async () => ({ status: 200, headers: {}, body: Buffer.alloc(MAX_DOWNLOAD_BYTES + 1) }),
    }).api;
    expect((await failure(files.download(PATH))).message).toContain('over the limit');
  });

  it('sends any name as the text that it is', async () => {
    const { api, requests } = simulate(() => ({}), { rateLimitScale: 1e6 });
    const name = fc
      .string({ unit: fc.constantFrom(...'#?%&+ .\\\t\né😀2eF'), minLength: 1 })
      .filter((text) => !/^\.\.?$/.test(text));
    await fc.assert(
      fc.asyncProperty(fc.array(name, { minLength: 1, maxLength: 3 }), async (names) => {
        await api.files.delete(`/Volumes/${names.join('/')}`);
        expect(requests.at(-1).path.split('/').slice(6).map(decodeURIComponent)).toEqual(names);
      }),
      { seed: 1 },
    );
  });
});

it.each(['/Volumes/a/../../../jobs', '/Volumes/a//b', '/Volumes/\ud800', 'dbfs:/', 'dbfs:/a/./b', '/tmp/a', ''])(
  'sends nothing for the path %j',
  async (path) => {
    const { api, requests } = simulate(() => ({}));
    expect((await failure(api.files.delete(path))).kind).toBe('rejected');
    expect(requests).toEqual([]);
  },
);

describe('on DBFS', () => {
  const MEGABYTE = 1_000_000;

  /** One file, at /a #é. */
  function dbfs(fault = (_action): any => undefined) {
    let file: Buffer | undefined;
    const simulation = simulate(({ path, url, body = '{}' }) => {
      const action = path.split('/').at(-1);
      const query = Object.fromEntries(new URL(url).searchParams);
      const sent = { ...query, ...JSON.parse(body) };
      const block = sent.contents ?? sent.data ?? '';
      if (fault(action)) return fault(action);
      if (block.length > MEGABYTE || sent.length > MEGABYTE)
        return { status: 400, body: apiError('MAX_BLOCK_SIZE_EXCEEDED') };
      const isTheFile = 'handle' in sent ? body.includes('"handle":9007199254740993') : sent.path === '/a #é';
      if (isTheFile && (action === 'put' || action === 'create')) file = Buffer.of();
      if (!isTheFile || !file) return { status: 404, body: apiError('RESOURCE_DOES_NOT_EXIST') };
      file = Buffer.concat([file, Buffer.from(block, 'base64')]);
      if (action === 'create') return { body: '{"handle":9007199254740993}' };
      if (action === 'get-status') return { body: { path: sent.path, file_size: file.length || undefined } };
      if (action === 'read')
        return { body: { data: file.subarray(+sent.offset, +sent.offset + +sent.length).toString('base64') } };
      if (action === 'delete') file = undefined;
    });
    return {
      files: simulation.api.files,
      actions: () => simulation.requests.map(({ path }) => path.split('/').at(-1)),
    };
  }

  it.each([0, 1, 750_000, 750_001, 1024 * 1024 + 1])('writes and reads %d bytes exactly', async (size) => {
    const { files } = dbfs();
    await files.upload('dbfs:/a #é', bytes(size), { overwrite: false });
    expect(await files.stat('dbfs:/a #é')).toEqual({ type: 'file', size });
    expect(bytes(size).equals((await files.download('dbfs:/a #é'))!)).toBe(true);
    await files.delete('dbfs:/a #é');
    expect([await files.stat('dbfs:/a #é'), await files.download('dbfs:/a #é')]).toEqual([undefined, undefined]);
  });

  it.each([
    [false, { status: 503 }, ['delete']],
    [true, { status: 503 }, []],
    [true, { status: 404, body: apiError('RESOURCE_DOES_NOT_EXIST') }, []],
  ])(
    'never appends a block twice, and removes half a file only if it made it (overwrite: %s, %j)',
    async (overwrite, reply, after) => {
      const { files, actions } = dbfs((action) => action === 'add-block' && reply);
      expect(await failure(files.upload('dbfs:/a #é', bytes(MEGABYTE), { overwrite }))).toMatchObject({
        kind: 'unavailable',
        mayHaveActed: true,
      });
      expect(actions()).toEqual(['create', 'add-block', ...after]);
    },
  );

  it('leaves a path that is taken alone', async () => {
    const { files, actions } = dbfs(() => ({ status: 400, body: apiError('RESOURCE_ALREADY_EXISTS') }));
    expect((await failure(files.upload('dbfs:/a #é', bytes(MEGABYTE), { overwrite: false }))).kind).toBe(
      'alreadyExists',
    );
    expect(actions()).toEqual(['create']);
  });

  it('refuses a file over the limit before it reads any', async () => {
    const { files, actions } = dbfs(() => ({ body: { path: '/a', file_size: MAX_DOWNLOAD_BYTES + 1 } }));
    expect((await failure(files.download('dbfs:/a'))).message).toContain('over the limit');
    expect(actions()).toEqual(['get-status']);
  });

  it('does not return part of a file that shrank', async () => {
    const { files } = connect({
      adapter: async () => ({ status: 200, headers: {}, body: '{"path":"/a","file_size":5}' }),
    }).api;
    expect((await failure(files.download('dbfs:/a'))).message).toContain('ends before the file does');
  });
});
