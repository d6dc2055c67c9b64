import { aFile, aWorkspaceItem, conditionOf, eventually } from '@brickyard/test-kit';
import { story } from '../testing/operator';
import {
  aNotebook,
  deleteByHand,
  DOWNLOADS,
  each,
  expectTexts,
  IMPORT,
  jupyter,
  loseObjects,
  NEVER,
  noise,
  oneInEachPlace,
  putByHand,
  UPLOADS,
  VOLUME,
  withSpec,
} from './testing/fixtures';

it.concurrent(
  "neither overwrites nor deletes someone else's file or folder, and reads it only once",
  story(async ({ kube, workspace, expectQuiet }) => {
    const taken = oneInEachPlace();
    for (const manifest of taken) putByHand(workspace, manifest, 'theirs');
    workspace.ui.putObject('/Shared/other-type', 'print(1)');
    const all = [
      ...taken,
      aNotebook('other-type'),
      aNotebook('folder', { path: '/Shared' }),
      aFile('folder', { path: 'dbfs:/landing', content: '' }),
    ];
    await each(all, (manifest) => kube.apply(manifest));
    await each(all, (one) => kube.expectReason(one, 'OwnedElsewhere', `spec.adopt.id to "${one.spec.path}"`));
    await expectQuiet(...all);
    expect(workspace.requests.count(DOWNLOADS)).toBe(4);

    await each(all, (manifest) => kube.remove(manifest));
    expect(workspace.requests.writes()).toEqual([]);
  }),
);

it.concurrent(
  'overwrites what it is told to adopt, and leaves that behind unless told to delete it',
  story(async ({ kube, workspace }) => {
    const all = oneInEachPlace().map((one) => withSpec(one, { adopt: { id: one.spec.path } }));
    for (const manifest of all) putByHand(workspace, manifest, 'theirs');
    await each(all, (manifest) => kube.applyReady(manifest));
    await expectTexts(workspace, all, 'ours');

    const [deleted, left] = [all.slice(0, 2), all.slice(2)];
    await each(deleted, (manifest) => kube.applyReady(withSpec(manifest, { deletionPolicy: 'Delete' })));
    await each(all, (manifest) => kube.remove(manifest));
    await expectTexts(workspace, deleted, undefined);
    await expectTexts(workspace, left, 'ours');
  }),
);

it.concurrent(
  'binds identical content once its status is lost, with no upload, and asks before taking what it cannot compare',
  story(async ({ kube, workspace, operator }) => {
    const comparable = [
      ...oneInEachPlace({ content: 'ours\n' }),
      aWorkspaceItem('cells', { path: '/Shared/cells', format: 'JUPYTER', content: jupyter(['a']) }),
      aWorkspaceItem('report', { path: '/Shared/report', format: 'R_MARKDOWN', content: '# Report\r\n' }),
    ];
    const archive = aWorkspaceItem('archive', { path: '/Shared/archive', format: 'DBC', content: 'PK' });
    await each([...comparable, archive], (manifest) => kube.applyReady(manifest));
    await loseObjects({ kube, operator }, [...comparable, archive]);
    workspace.requests.clear();

    await each(comparable, (manifest) => kube.applyReady(manifest));
    await kube.apply(archive);
    await kube.expectReason(archive, 'OwnedElsewhere');
    await kube.applyReady(withSpec(archive, { adopt: { id: archive.spec.path } }));
    expect(workspace.requests.writes()).toEqual([]);
  }),
);

it.concurrent(
  'leaves what someone put in the place of ours, and comes back when that is gone',
  story(async ({ kube, workspace }) => {
    const [notebook, plain, , dbfs] = oneInEachPlace();
    const all = [notebook, plain, dbfs];
    await each(all, (manifest) => kube.applyReady(manifest));
    workspace.requests.clear();
    for (const manifest of all) deleteByHand(workspace, manifest);
    for (const manifest of [notebook, plain]) putByHand(workspace, manifest, 'theirs');
    workspace.ui.putFile(`${dbfs.spec.path}/part-0`, 'theirs');
    await each(all, (manifest) => kube.expectReason(manifest, 'OwnedElsewhere'));

    await kube.apply(withSpec(notebook, { content: 'edited' }));
    await kube.expectReason(notebook, 'OwnedElsewhere');
    await each([notebook, dbfs], (manifest) => kube.remove(manifest));
    expect(workspace.requests.writes()).toEqual([]);

    deleteByHand(workspace, plain);
    await expectTexts(workspace, [plain], 'ours');
  }),
);

it.concurrent(
  'does not overwrite a file that appears between its look and its upload',
  story(async ({ kube, workspace }) => {
    const all = oneInEachPlace();
    const uploads = workspace.faults.hold(UPLOADS, { all: true });
    await each(all, (manifest) => kube.apply(manifest));
    await each(all, (manifest) => kube.expectReason(manifest, 'Creating'));
    for (const manifest of all) putByHand(workspace, manifest, 'theirs');
    uploads.release();

    await each(all, (manifest) => kube.expectReason(manifest, 'OwnedElsewhere'));
    await each(all, (manifest) => kube.remove(manifest));
    await expectTexts(workspace, all, 'theirs');
  }),
);

it.concurrent(
  'gives a path to one object only, however it is spelt, even with the same content',
  story(async ({ kube, workspace }) => {
    const holders = [aNotebook('load'), aFile('rates', { path: `${VOLUME}/rates`, content: 'ours' })];
    await each(holders, (holder) => kube.applyReady(holder));
    workspace.requests.clear();
    const rivals = [
      aNotebook('same', { path: '/Shared/load' }),
      aNotebook('prefixed', { path: '/Workspace/Shared/load', adopt: { id: '/Workspace/Shared/load' } }),
      aNotebook('auto', { path: '/Shared/load.py', format: 'AUTO', content: '# Databricks notebook source' }),
      aFile('shouted', { path: '/Volumes/MAIN/Ledger/landing/rates', content: 'ours' }),
    ];
    await each(rivals, (rival) => kube.apply(rival));
    await each(rivals, (rival) => kube.expectReason(rival, 'OwnedElsewhere', /belongs to \w+ \S+\/(load|rates) /));

    await each(rivals, (rival) => kube.remove(rival));
    expect(workspace.requests.writes()).toEqual([]);
  }),
);

it.concurrent(
  'lets exactly one of several objects that start at once have the path',
  story(async ({ kube, workspace, operator }) => {
    await operator.stop();
    const rivals = ['a', 'b', 'c', 'd'].map((name, n) =>
      aNotebook(name, { path: n % 2 ? '/Workspace/Shared/load' : '/Shared/load' }),
    );
    await each(rivals, (rival) => kube.apply(rival));
    await operator.start();

    await eventually(async () => {
      const reasons = (await kube.list('WorkspaceItem')).map((item) => conditionOf(item)?.reason);
      expect(reasons.sort()).toEqual(['InSync', ...Array(3).fill('OwnedElsewhere')]);
    });
    expect(workspace.requests.count(IMPORT)).toBe(1);
  }),
);

it.concurrent(
  'finds its upload after a lost reply, and completes one that DBFS got only the start of',
  story(async ({ kube, workspace }) => {
    const all = oneInEachPlace();
    const large = noise(800_000);
    const inBlocks = aFile('blocks', { path: 'dbfs:/blocks', contentBase64: large.toString('base64') });
    workspace.faults.always([...UPLOADS, 'POST /api/2.0/dbfs/create'], { kind: 'drop', afterActing: true }, (request) =>
      [request.body?.overwrite, request.query.overwrite].some((flag) => String(flag) === 'false'),
    );
    await each([...all, inBlocks], (manifest) => kube.applyReady(manifest));

    expect(workspace.requests.all(UPLOADS).map(({ acted }) => acted)).toEqual([true, true, true, true]);
    expect(large.equals(workspace.file('dbfs:/blocks').bytes)).toBe(true);
    await each([...all, inBlocks], (manifest) => kube.remove(manifest));
    expect([...workspace.objects(), ...workspace.files()]).toEqual([]);
  }),
);

it.concurrent.each([
  ['changes the object id', { overwriteKeepsObjectId: false }],
  ['shows in no time', { notebookHasModifiedAt: false }],
])('undoes an edit that it died in, where an overwrite %s', (_, switches) =>
  story(
    async ({ kube, workspace, operator }) => {
      const notebook = aNotebook('load');
      await kube.applyReady(notebook);
      const upload = workspace.faults.hold(IMPORT, { afterActing: true });
      await kube.apply(withSpec(notebook, { content: 'print(2)' }));
      await upload.reached;
      const dead = operator.kill();
      upload.release();
      await dead;

      await kube.apply(notebook);
      await operator.start();
      await kube.expectReady(notebook);
      expect(workspace.object('/Shared/load').text).toBe('print(1)');
    },
    { workspace: { switches }, timings: { driftInterval: NEVER } },
  )(),
);
