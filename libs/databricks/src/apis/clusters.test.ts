import { alwaysReply, collect, connect, failure, workspace } from '../testing/harness';

it("separates a cluster's settings from its state", async () => {
  const settings = { cluster_name: '', num_workers: 0, custom_tags: { state: 'kept' }, newer_field: true };
  workspace()
    .get('/api/2.1/clusters/get?cluster_id=c')
    .reply(200, {
      ...settings,
      cluster_id: 'c',
      state: 'TERMINATED',
      state_message: 'Idle',
      creator_user_name: 'me',
      cluster_source: 'API',
      termination_reason: { code: 'INACTIVITY', type: 'SUCCESS' },
      terminated_time: 9,
      start_time: 1,
      last_activity_time: 8,
      driver_healthy: true,
      spark_context_id: 2 ** 60,
      default_tags: { Vendor: 'Databricks' },
      spec: { num_workers: 5, apply_policy_default_values: false },
    });
  expect(await connect().api.clusters.get('c')).toEqual({
    id: 'c',
    state: 'TERMINATED',
    stateMessage: 'Idle',
    creator: 'me',
    source: 'API',
    termination: { code: 'INACTIVITY', type: 'SUCCESS', at: 9 },
    settings: { ...settings, apply_policy_default_values: false },
    requested: { num_workers: 5, apply_policy_default_values: false },
  });
});

it.each([{ cluster_id: 'other', state: 'RUNNING' }, { cluster_id: 'c' }])(
  'does not take %j for the cluster',
  async (reply) => {
    alwaysReply(200, reply);
    expect((await failure(connect().api.clusters.get('c'))).kind).toBe('unavailable');
  },
);

it('lists all-purpose clusters only', async () => {
  const requests = alwaysReply(200, { clusters: [{ cluster_id: 'c', state: 'RUNNING' }], next_page_token: '' });
  expect(await collect(connect().api.clusters.list())).toEqual([{ id: 'c', state: 'RUNNING', settings: {} }]);
  expect(requests.map(({ uri }) => uri)).toEqual([
    '/api/2.1/clusters/list?page_size=100&filter_by.cluster_sources=API&filter_by.cluster_sources=UI',
  ]);
});

it('writes to the cluster that the argument names', async () => {
  const requests = alwaysReply(200, { cluster_id: 'c' });
  const { clusters, libraries } = connect().api;
  const spec = { cluster_id: 'other', num_workers: 0 };
  expect(await clusters.create({ num_workers: 0 })).toBe('c');
  await clusters.edit('c', spec);
  await clusters.resize('c', spec);
  await clusters.start('c');
  await clusters.restart('c');
  await clusters.terminate('c');
  await clusters.permanentDelete('c');
  await libraries.install('c', [{ whl: 'a' }]);
  await libraries.uninstall('c', [{ whl: 'b' }]);

  expect(requests.map(({ uri, body }) => [uri, body])).toEqual([
    ['/api/2.1/clusters/create', { num_workers: 0 }],
    ['/api/2.1/clusters/edit', { cluster_id: 'c', num_workers: 0 }],
    ['/api/2.1/clusters/resize', { cluster_id: 'c', num_workers: 0 }],
    ['/api/2.1/clusters/start', { cluster_id: 'c' }],
    ['/api/2.1/clusters/restart', { cluster_id: 'c' }],
    ['/api/2.1/clusters/delete', { cluster_id: 'c' }],
    ['/api/2.1/clusters/permanent-delete', { cluster_id: 'c' }],
    ['/api/2.0/libraries/install', { cluster_id: 'c', libraries: [{ whl: 'a' }] }],
    ['/api/2.0/libraries/uninstall', { cluster_id: 'c', libraries: [{ whl: 'b' }] }],
  ]);
});

it('reads the status of libraries', async () => {
  const failed = { library: { whl: 'a' }, status: 'FAILED', messages: ['No such file'] };
  const installed = { library: { whl: 'b' }, status: 'INSTALLED' };
  workspace()
    .get('/api/2.0/libraries/cluster-status?cluster_id=c')
    .reply(200, { cluster_id: 'c', library_statuses: [failed, installed] });
  expect(await connect().api.libraries.status('c')).toEqual([failed, { ...installed, messages: [] }]);
});
