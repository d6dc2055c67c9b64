import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { systemClock } from '@brickyard/clock';
import { temporaryDirectory } from '@brickyard/control-plane';
import { ConfigError } from '@brickyard/databricks';
import { eventually, mountSecret } from '@brickyard/test-kit';
import { followOwnWorkspace, readOwnWorkspace } from './own-workspace';

const hostOf = (name) => `https://${name}.example.com`;
const filesOf = (name) => ({ DATABRICKS_HOST: hostOf(name), DATABRICKS_TOKEN: `dapi-${name}` });
const configOf = (name) => ({ host: { origin: hostOf(name) }, credentials: { type: 'token', token: `dapi-${name}` } });

let directory;
beforeEach(async () => (directory = await temporaryDirectory('brickyard-workspace-')));
afterEach(() => directory.remove());

const read = (variables = {}) => readOwnWorkspace(variables, directory.path);
const save = (files, encode: (text) => string | Buffer = (text) => text) =>
  Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(directory.path, name), encode(text))));

async function expectRefusal(message) {
  const refusal = await read();
  expect(refusal).toBeInstanceOf(ConfigError);
  expect((refusal as Error).message).toMatch(message);
  expect((refusal as Error).message).not.toMatch(/dapi|\n|\0/);
}

it.each([
  ['nothing added', (text) => text],
  ['a trailing newline', (text) => `${text}\n`],
  ['CRLF', (text) => `${text}\r\n`],
  ['a byte order mark and CRLF', (text) => `\uFEFF${text}\r\n`],
  ['spaces and blank lines', (text) => ` ${text} \n\n`],
])('reads files that were saved with %s', async (_how, encode) => {
  await save(filesOf('a'), encode);
  expect(await read()).toEqual(configOf('a'));
});

it('has no workspace while the directory holds none of the names', async () => {
  expect(await read()).toBeUndefined();
  await save({ 'README.md': 'notes', DATABRICKS_TOKEN: '\n' });
  expect(await read()).toBeUndefined();
});

it('takes from the variables what no file gives', async () => {
  expect(await readOwnWorkspace(filesOf('a'), undefined)).toEqual(configOf('a'));
  await save({ DATABRICKS_TOKEN: 'dapi-a' });
  expect(await read({ DATABRICKS_HOST: hostOf('a'), DATABRICKS_TOKEN: 'dapi-old' })).toEqual(configOf('a'));
});

it('says what is wrong with the files, and never what is in them', async () => {
  await save({ DATABRICKS_TOKEN: 'dapi-a' });
  await expectRefusal(/DATABRICKS_HOST is missing/);

  await save({ DATABRICKS_HOST: hostOf('a'), DATABRICKS_TOKEN: 'dapi-a\ndapi-b\n' });
  await expectRefusal(/token/i);

  await save({ DATABRICKS_TOKEN: 'dapi-a' }, (text) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le'));
  await expectRefusal(/token/i);

  await rm(join(directory.path, 'DATABRICKS_TOKEN'));
  await mkdir(join(directory.path, 'DATABRICKS_TOKEN'));
  await expectRefusal(/--workspace-dir.*DATABRICKS_TOKEN.*directory/);

  await rm(directory.path, { recursive: true });
  await expectRefusal(/--workspace-dir.*no such file or directory/);
});

it('stays usable while the kubelet still has a link to a key that has left the Secret', async () => {
  await mountSecret(directory.path, { ...filesOf('a'), DATABRICKS_AUTH_TYPE: 'pat' });
  let inMidUpdate;
  await mountSecret(directory.path, filesOf('b'), async () => void (inMidUpdate = await read()));
  expect(inMidUpdate).toEqual(configOf('b'));
});

it("follows the kubelet's swaps, and never pairs one workspace's token with another's host", async () => {
  const names = Array.from({ length: 40 }, (_, index) => `w${index}`);
  await mountSecret(directory.path, filesOf('w0'));
  const seen: any[] = [];
  const stop = new AbortController();
  const clock = { ...systemClock, after: (_ms, callback) => systemClock.after(0, callback) };
  const following = followOwnWorkspace(read, { clock, signal: stop.signal }, (latest) => seen.push(latest));
  try {
    for (const name of names) {
      await mountSecret(directory.path, filesOf(name));
      await eventually(() => expect(seen.at(-1)).toEqual(configOf(name)));
    }
  } finally {
    stop.abort();
    await following;
  }
  for (const workspace of seen) expect(names.map(configOf)).toContainEqual(workspace);
});
