import assert from 'node:assert/strict';
import { type Checks, refusal, refused, type Trial } from '../trial';

/** Not valid as text. */
const BYTES = Buffer.of(255, 0, 254);
/** More than one block of DBFS. */
const LARGE = Buffer.alloc(750_001, BYTES);

async function keepsBytes({ api: { files }, own }: Trial, root: string) {
  const path = `${root}/${own.name('größe #1')}`;
  const create = () => own.path(files, path, () => files.upload(path, BYTES, { overwrite: false }));
  assert.equal(await files.download(path), undefined);
  await create();
  await refused(create(), 'alreadyExists');
  for (const content of [LARGE, Buffer.of(), BYTES]) {
    await files.upload(path, content, { overwrite: true });
    assert.equal((await files.stat(path))?.size, content.length);
    assert(content.equals((await files.download(path))!), `A file of ${content.length} bytes came back changed`);
  }
}

export const paths: Checks = {
  async 'keeps a notebook in a folder'({ api: { workspaceItems: items }, own, observe }) {
    const folder = `/Shared/${own.name('folder')}`;
    const path = `${folder}/größe`;
    const settings = { format: 'SOURCE', language: 'PYTHON' };
    const write = (code: string, overwrite: boolean) => items.import(path, Buffer.from(code), { overwrite, settings });
    const create = () => own.path(items, path, () => write('print(1)', false));
    await own.path(items, folder, () => items.mkdirs(folder));
    await create();
    await refused(create(), 'alreadyExists');

    const first = (await items.stat(path))!;
    assert.deepEqual([first.type, first.language], ['notebook', 'PYTHON']);
    observe('notebookHasModifiedAt', first.modifiedAt !== undefined);
    await write('print("größe")\r\n', true);
    observe('overwriteKeepsObjectId', (await items.stat(path))!.objectId === first.objectId);
    const exported = Buffer.from((await items.export(path, 'SOURCE'))!).toString();
    assert.match(exported, /^# Databricks notebook source\r?\nprint\("größe"\)\s*$/);
  },

  async 'keeps bytes on DBFS'(trial) {
    if (await refusal(trial.api.files.stat(`dbfs:/${trial.own.prefix}`), 'forbidden'))
      return { skipped: 'the DBFS root is closed' };
    await keepsBytes(trial, 'dbfs:');
  },

  async 'keeps bytes on a volume'(trial) {
    if (!trial.volume) return { skipped: 'needs --volume' };
    assert.equal((await trial.api.files.stat(trial.volume))?.type, 'directory', `${trial.volume} is not a volume`);
    await keepsBytes(trial, trial.volume);
  },
};
