import { MAX_LISTING_PAGES, MAX_OBJECT_PAGES } from '..';
import { alwaysReply, apiError, collect, connect, failure, simulate, workspace } from '../testing/harness';

it('sends false, 0 and empty values', async () => {
  const settings = { name: '', max_concurrent_runs: 0, queue: { enabled: false }, tags: {}, tasks: [] };
  workspace()
    .post('/api/2.2/jobs/create', JSON.stringify(settings))
    .reply(200, { job_id: 7 })
    .post('/api/2.2/jobs/reset', JSON.stringify({ job_id: 7, new_settings: settings }))
    .reply(200, {});
  const { api } = connect();
  expect(await api.jobs.create(settings)).toBe('7');
  await api.jobs.reset('7', settings);
});

it('merges every page of a job', async () => {
  const first = { name: 'etl', tasks: [{ task_key: 'a' }], parameters: [{ name: 'p' }] };
  const second = { tasks: [{ task_key: 'b' }], parameters: [], job_clusters: [] };
  workspace()
    .get('/api/2.2/jobs/get?job_id=7')
    .reply(200, { job_id: 7, creator_user_name: 'me', created_time: 5, settings: first, next_page_token: 'a+b/=&' })
    .get('/api/2.2/jobs/get')
    .query({ job_id: '7', page_token: 'a+b/=&' })
    .reply(200, { job_id: 7, settings: second });
  expect(await connect().api.jobs.get('7')).toEqual({
    id: '7',
    creator: 'me',
    createdAt: 5,
    settings: { ...first, tasks: [{ task_key: 'a' }, { task_key: 'b' }] },
  });
});

it.each([{}, { job_id: 8, settings: {} }, { job_id: 7 }, { job_id: 7, settings: {}, next_page_token: 3 }])(
  'does not take %j for job 7',
  async (reply) => {
    alwaysReply(200, reply);
    expect((await failure(connect().api.jobs.get('7'))).kind).toBe('unavailable');
  },
);

it('lists through empty pages, and gives a job that two pages hold once', async () => {
  const list = '/api/2.2/jobs/list?limit=100&expand_tasks=true';
  workspace()
    .get(list)
    .reply(200, { jobs: [{ job_id: 1 }], next_page_token: 'a' })
    .get(`${list}&page_token=a`)
    .reply(200, { next_page_token: 'b' })
    .get(`${list}&page_token=b`)
    .reply(200, { jobs: [{ job_id: 1 }, { job_id: 2, settings: { tags: { a: 'b' } } }], next_page_token: '' });
  expect(await collect(connect().api.jobs.list({ expandTasks: true }))).toEqual([
    { id: '1', settings: {} },
    { id: '2', settings: { tags: { a: 'b' } } },
  ]);
});

it('fails a listing whose later page fails', async () => {
  workspace()
    .get('/api/2.2/jobs/list?limit=100')
    .reply(200, { jobs: [{ job_id: 1 }], next_page_token: 'a' })
    .get('/api/2.2/jobs/list?limit=100&page_token=a')
    .reply(400, apiError('INVALID_PARAMETER_VALUE'));
  expect((await failure(collect(connect().api.jobs.list()))).kind).toBe('rejected');
});

it.each([
  ['same page token came twice', 3, 2, (api) => collect(api.jobs.list())],
  [`limit of ${MAX_LISTING_PAGES} pages`, MAX_LISTING_PAGES, Infinity, (api) => collect(api.jobs.list())],
  [`limit of ${MAX_OBJECT_PAGES} pages`, MAX_OBJECT_PAGES, Infinity, (api) => api.jobs.get('7')],
  [`limit of ${MAX_OBJECT_PAGES} pages`, MAX_OBJECT_PAGES, Infinity, (api) => api.runs.get('7')],
  ['same page token came twice', 3, 2, (api) => api.runs.recent('7', 5)],
  ['same page token came twice', 3, 2, (api) => collect(api.clusters.list())],
])('gives up on pages without end: %s', async (message, pages, cycle, read) => {
  let count = 0;
  const { api } = simulate(() => ({
    body: { job_id: 7, run_id: 7, settings: {}, next_page_token: `page-${count++ % cycle}` },
  }));
  expect((await failure(read(api))).message).toContain(message);
  expect(count).toBe(pages);
});
