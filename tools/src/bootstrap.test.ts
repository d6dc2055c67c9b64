import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryDirectory } from '@brickyard/control-plane';

const { engines } = JSON.parse(readFileSync(join(__dirname, '../../package.json'), 'utf8'));
const library = { version: '1.0.0', integrity: 'sha512-a' };

let checkout;

function write(path, content) {
  const file = join(checkout.path, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o755 });
}

const lock = (packages) => write('package-lock.json', { packages: { '': {}, ...packages } });

beforeEach(async () => {
  checkout = await temporaryDirectory('brickyard-test-');
  cpSync(join(__dirname, 'bootstrap.js'), join(checkout.path, 'tools/src/bootstrap.js'));
  write('package.json', { type: 'module', engines });
  write('bin/npm', '#!/bin/sh\necho "$@" > npm-arguments');
  lock({ 'node_modules/library': library, 'node_modules/for-another-os': { version: '1.0.0', optional: true } });
  write('node_modules/library/package.json', {});
  write('node_modules/.package-lock.json', { packages: { 'node_modules/library': library } });
});
afterEach(() => checkout.remove());

function bootstrap(nodeVersion = process.versions.node) {
  write('version.cjs', `Object.defineProperty(process.versions, 'node', { value: '${nodeVersion}' })`);
  const args = ['--require', join(checkout.path, 'version.cjs'), join(checkout.path, 'tools/src/bootstrap.js')];
  const { status, stderr } = spawnSync(process.execPath, args, { env: { PATH: join(checkout.path, 'bin') } });
  const record = join(checkout.path, 'npm-arguments');
  return { status, stderr: String(stderr), npm: existsSync(record) ? readFileSync(record, 'utf8') : undefined };
}

const remove = (path) => rmSync(join(checkout.path, path), { recursive: true });

it.each(['20.20.0', '22.13.0', '24.0.0', '26.1.0'])('leaves a current install alone on Node %s', (version) => {
  expect(bootstrap(version)).toEqual({ status: 0, stderr: '', npm: undefined });
});

it.each(['18.20.0', '20.19.5', '21.7.0', '22.12.0', '23.11.0'])('refuses Node %s before installing', (version) => {
  remove('node_modules');

  const stderr = `Brickyard needs Node ${engines.node}, and this is ${version}.\n`;
  expect(bootstrap(version)).toEqual({ status: 1, stderr, npm: undefined });
});

it.each([
  ['nothing is installed', () => remove('node_modules')],
  ['an install was interrupted', () => remove('node_modules/.package-lock.json')],
  ['a package was deleted', () => remove('node_modules/library')],
  ['the lockfile has another version', () => lock({ 'node_modules/library': { ...library, version: '1.0.1' } })],
  ['the lockfile has one more package', () => lock({ 'node_modules/library': library, 'node_modules/new': library })],
])('installs, with dev dependencies, when %s', (_, change) => {
  change();

  expect(bootstrap()).toMatchObject({ status: 0, npm: expect.stringMatching(/^ci .*--include=dev/) });
});

it('fails when npm does', () => {
  remove('node_modules');
  write('bin/npm', '#!/bin/sh\nexit 7');

  expect(bootstrap()).toMatchObject({ status: 1, stderr: expect.stringContaining('npm ci failed') });
});
