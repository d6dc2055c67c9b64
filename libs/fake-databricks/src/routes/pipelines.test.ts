import fc from 'fast-check';
import { aPipeline, DAY, expectError, expectInvalid, startWorkspace } from '../testing/start-workspace';

async function start(rest = {}) {
  const started = startWorkspace();
  const id = (await started.write('pipelines', aPipeline(rest))).pipeline_id;
  const path = `pipelines/${id}`;
  return { ...started, id, path, put: (spec) => started.call('PUT', path, aPipeline(spec)) };
}

const namesIn = ({ statuses = [] }) => statuses.map(({ name }) => name).sort();

it('completes a spec, and replaces all of it but the storage on an edit', async () => {
  const run_as = { user_name: 'ann@example.com' };
  const { id, path, read, put } = await start({
    tags: { a: 'b' },
    clusters: [{}],
    run_as,
    allow_duplicate_names: true,
  });
  const storage = `dbfs:/pipelines/${id}`;
  const filled = { id, storage, channel: 'CURRENT', edition: 'ADVANCED' };
  const clusters = [expect.objectContaining({ node_type_id: 'i3.xlarge', driver_node_type_id: 'i3.xlarge' })];
  const created = await read(path);
  expect(created).toMatchObject({ pipeline_id: id, state: 'IDLE', run_as });
  expect(created.spec).toEqual(aPipeline({ ...filled, clusters, tags: { a: 'b' } }));
  await put({ photon: false, run_as });
  expect((await read(path)).spec).toEqual(aPipeline({ ...filled, photon: false }));
  expect((await put({ storage, run_as })).status).toBe(200);
});

it('counts the edits that restart a continuous pipeline, and starts one that was stopped', async () => {
  const { workspace, id, put } = await start({ continuous: true });
  await put({ continuous: true });
  expect(workspace.pipeline(id)).toMatchObject({ state: 'RUNNING', restarts: 1 });
  workspace.ui.stopPipeline(id);
  expect(workspace.pipeline(id).state).toBe('IDLE');
  await put({ continuous: true });
  expect(workspace.pipeline(id)).toMatchObject({ state: 'RUNNING', restarts: 1 });
});

it('lowers the case of the catalog, and fills in the event log', async () => {
  const { path, read } = await start({ catalog: 'Main', schema: 'raw', event_log: { name: 'log' } });
  expect((await read(path)).spec).toMatchObject({ catalog: 'main', event_log: { catalog: 'main', schema: 'raw' } });
});

it.each([
  [{ storage: '/a' }, { storage: '/b' }, 'storage location'],
  [{ storage: '/a' }, { catalog: 'main' }, 'between storage and catalog'],
  [{ catalog: 'main' }, {}, 'between storage and catalog'],
  [
    { ingestion_definition: { connection_name: 'a' } },
    { ingestion_definition: { connection_name: 'b' } },
    'connection_name',
  ],
  [{ ingestion_definition: {} }, { ingestion_definition: { ingest_from_uc_foreign_catalog: true } }, 'foreign_catalog'],
  [{ run_as: { user_name: 'ann@example.com' } }, {}, 'can not be set to null'],
  [{}, { target: 'main.raw' }, 'not a valid name'],
  [{}, { id: 'other' }, 'id in the settings'],
  [{}, { schema: 'a', target: 'a' }, 'Only one of'],
  [{}, { tags: { 'a*': 'b' } }, 'Invalid tag key'],
  [{}, { clusters: [{ policy_id: 'gone' }] }, 'gone'],
])('refuses to change %j to %j', async (before, after, message) => {
  expectInvalid(await (await start(before)).put(after), message);
});

it('keeps names unique unless told otherwise, and keeps nothing of a dry run', async () => {
  const { workspace, post, write, put } = await start();
  expectError(await post('pipelines', aPipeline()), 409, 'RESOURCE_CONFLICT', 'bronze');
  expect(Object.keys(await write('pipelines', aPipeline({ name: 'dry', dry_run: true })))).toEqual([
    'effective_settings',
  ]);
  workspace.ui.createPipeline(aPipeline({ name: 'silver' }));
  expectError(await put({ name: 'silver' }), 409, 'RESOURCE_CONFLICT');
  await put({ name: 'silver', allow_duplicate_names: true });
  expect(workspace.pipelines().map(({ settings }) => settings.name)).toEqual(['silver', 'silver']);
});

it('refuses an edit from a stale read', async () => {
  const { workspace, id, path, read, put } = await start();
  const expected_last_modified = (await read(path)).last_modified;
  workspace.ui.editPipeline(id, { photon: true });
  expectError(await put({ expected_last_modified }), 409, 'RESOURCE_CONFLICT', 'modified');
  expect((await put({ expected_last_modified: (await read(path)).last_modified })).status).toBe(200);
});

it.each([
  ['', true],
  ['?cascade=false', false],
])('deletes later, and with "%s" has tablesDropped %s', async (query, tablesDropped) => {
  const { workspace, clock, id, path, call, get, read } = await start();
  await call('DELETE', path + query);
  expect((await read(path)).state).toBe('IDLE');
  await clock.advance(workspace.timings.pipelineDeleteMs);
  expectError(await get(path), 404, 'RESOURCE_DOES_NOT_EXIST', id);
  expect(workspace.deletedPipelines()).toMatchObject([{ id, tablesDropped }]);
  expect(workspace.requests.count({ route: 'DELETE /api/2.0/pipelines/{id}', target: id, write: true })).toBe(1);
  workspace.switches.deletedPipeline = 'stateDeleted';
  expect((await read(path)).state).toBe('DELETED');
});

it('lists by id in pages, without tags, and late if told to', async () => {
  const { workspace, clock, read, get } = await start({ tags: { team: 'data' } });
  workspace.faults.lagLists({ pipelines: 1000 });
  for (let n = 0; n < 29; n++) workspace.ui.createPipeline(aPipeline({ name: `p${n}` }));
  expect(namesIn(await read('pipelines'))).toEqual(['bronze']);
  expect((await get('pipelines')).text).not.toContain('team');
  await clock.advance(1000);
  const first = await read('pipelines');
  const second = await read('pipelines', { page_token: first.next_page_token });
  expect([first.statuses.length, second.next_page_token]).toEqual([25, undefined]);
  const ids = workspace.pipelines().map(({ id }) => id);
  expect([...first.statuses, ...second.statuses].map(({ pipeline_id }) => pipeline_id)).toEqual(ids.sort());
  expectInvalid(await get('pipelines', { max_results: 101 }), 'max_results');
});

it('filters names as LIKE does', async () => {
  const { workspace, read, get } = startWorkspace();
  for (const name of ['a_b', 'a.b', 'A_Bc']) workspace.ui.createPipeline(aPipeline({ name }));
  const like = async (pattern) => namesIn(await read('pipelines', { filter: `name LIKE '${pattern}'` }));
  expect(await like('a_b')).toEqual(['a.b', 'a_b']);
  expect(await like('a.b')).toEqual(['a.b']);
  expect(await like('a\\_b%')).toEqual(['A_Bc', 'a_b']);
  expectInvalid(await get('pipelines', { filter: "name LIKE 'it's'" }), 'Invalid filter');
});

it('finds any name by a pattern with wildcards for its quotes and backslashes', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ minLength: 1, unit: 'grapheme' }), fc.string(), async (start, end) => {
      const { workspace, read } = startWorkspace({ seed: 1 });
      const name = start + end;
      workspace.ui.createPipeline(aPipeline({ name }));
      expect(namesIn(await read('pipelines', { filter: `name LIKE '${name.replace(/['\\]/g, '_')}'` }))).toEqual([
        name,
      ]);
    }),
    { seed: 1, numRuns: 50 },
  ));

it('lets a task succeed only while its pipeline exists', async () => {
  const { workspace, clock, id } = await start();
  const job = workspace.ui.createJob({ tasks: [{ task_key: 'a', pipeline_task: { pipeline_id: id } }] });
  workspace.ui.runJob(job);
  await clock.advance(DAY);
  workspace.ui.deletePipeline(id);
  workspace.ui.runJob(job);
  await clock.advance(DAY);
  expect(workspace.runs().map(({ result }) => result)).toEqual(['SUCCESS', 'FAILED']);
});
