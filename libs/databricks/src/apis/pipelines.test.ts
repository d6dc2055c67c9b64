import { apiError, collect, connect, failure, workspace } from '../testing/harness';

const PIPELINES = '/api/2.0/pipelines';

it('creates, reads and updates a pipeline, and keeps its tables when it deletes it', async () => {
  const beside = { run_as: { user_name: 'me' }, parameters: { day: '1' } };
  const found = {
    pipeline_id: 'p',
    spec: { id: 'p', name: 'a' },
    state: 'IDLE',
    creator_user_name: 'me',
    last_modified: 5,
  };
  workspace().post(PIPELINES, { name: 'a' }).reply(200, { pipeline_id: 'p' });
  workspace()
    .get(`${PIPELINES}/p`)
    .reply(200, { ...found, ...beside });
  workspace().put(`${PIPELINES}/p`, { id: 'p', name: 'b' }).reply(200, {});
  workspace().delete(`${PIPELINES}/p?cascade=false`).reply(200, {});
  workspace().get(`${PIPELINES}/p`).reply(200, { pipeline_id: 'p', state: 'DELETED' });
  const { pipelines } = connect().api;

  expect(await pipelines.create({ name: 'a' })).toBe('p');
  expect(await pipelines.get('p')).toEqual({
    id: 'p',
    settings: { name: 'a', ...beside },
    state: 'IDLE',
    creator: 'me',
    lastModified: 5,
  });
  await pipelines.update('p', { id: 'other', name: 'b' });
  await pipelines.delete('p');
  expect(await pipelines.get('p')).toBeUndefined();
});

it('finds a name exactly, on any page, whatever it holds', async () => {
  const name = "o'brien\\ 100%";
  const query = { max_results: '100', filter: "name LIKE 'o%brien% 100%'" };
  const others = [
    { pipeline_id: '1', name: `${name}!` },
    { pipeline_id: '2', name, state: 'DELETED' },
  ];
  workspace().get(PIPELINES).query(query).reply(200, { statuses: others, next_page_token: 't' });
  workspace()
    .get(PIPELINES)
    .query({ ...query, page_token: 't' })
    .reply(200, { statuses: [{ pipeline_id: '3', name }] });
  expect(await collect(connect().api.pipelines.list({ name }))).toEqual([{ id: '3', settings: { name } }]);
});

it('does not take a missing catalog for a missing pipeline', async () => {
  workspace()
    .put(`${PIPELINES}/p`)
    .reply(404, apiError('NOT_FOUND', "Catalog 'raw' of pipeline p's tables does not exist"));
  expect((await failure(connect().api.pipelines.update('p', {}))).kind).toBe('rejected');
});
