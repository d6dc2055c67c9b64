import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startService } from '../service';
import { temporaryDirectory } from '../temporary-directory';

/** A program that starts a service, says where, and never cleans up. */
async function main() {
  const { path } = await temporaryDirectory('brickyard-test-');
  const logFile = join(path, 'log');
  const listen = `require('net').createServer().listen(0, '127.0.0.1', function () { console.log('%d', this.address().port) })`;
  const port = async () => Number(await readFile(logFile, 'utf8'));
  const isReady = async () => (await port()) > 0;
  await startService({ name: 'listener', command: process.execPath, args: ['-e', listen], env: {}, logFile, isReady });
  console.log(JSON.stringify({ path, port: await port() }));
  process.stdin.on('data', () => process.exit(0));
}

void main();
