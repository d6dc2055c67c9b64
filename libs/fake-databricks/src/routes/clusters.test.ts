import { aCluster, aJob, aTask, DAY, expectError, expectInvalid, startWorkspace } from '../testing/start-workspace';

const MINUTE = 60_000;

async function startCluster(spec = {}, options = {}) {
  const started = startWorkspace(options);
  const { cluster_id } = await started.write('clusters/create', aCluster(spec));
  const settle = () => started.clock.advance(MINUTE);
  await settle();
  const command = (name, body = {}) => started.post(name, { cluster_id, ...body });
  const getCluster = () => started.read('clusters/get', { cluster_id });
  return { ...started, cluster_id, settle, command, getCluster, cluster: () => started.workspace.cluster(cluster_id)! };
}

describe('a cluster', () => {
  it('reads back with more than was sent, and with what was sent under spec', async () => {
    const spec = {
      kind: 'CLASSIC_PREVIEW',
      is_single_node: true,
      data_security_mode: 'DATA_SECURITY_MODE_DEDICATED',
      apply_policy_default_values: true,
    };
    const { getCluster, workspace } = await startCluster(spec);
    const cluster = await getCluster();
    expect(cluster).toMatchObject({
      state: 'RUNNING',
      num_workers: 0,
      custom_tags: { ResourceClass: 'SingleNode' },
      data_security_mode: 'SINGLE_USER',
      single_user_name: workspace.principal,
      spark_context_id: expect.any(BigInt),
    });
    expect([cluster.spec, cluster.apply_policy_default_values]).toEqual([aCluster(spec), undefined]);
  });

  it.each([
    [{ spark_version: null }, 'spark_version'],
    [{ autotermination_minutes: 5 }, 'autotermination_minutes'],
    [{ autoscale: { min_workers: 3, max_workers: 2 } }, 'max_workers'],
    [{ is_single_node: true }, 'CLASSIC_PREVIEW'],
    [{ instance_pool_id: 'pool' }, "'node_type_id' cannot be supplied"],
    [{ driver_instance_pool_id: 'pool' }, 'needs instance_pool_id'],
    [{ policy_id: 'gone' }, 'policy'],
  ])('is refused with %j', async (spec, message) => {
    expectInvalid(await startWorkspace().post('clusters/create', aCluster(spec)), message);
  });

  it('restarts on an edit while it runs, but not on a resize or while it is stopped', async () => {
    const { command, settle, cluster } = await startCluster();
    await command('clusters/resize', { autoscale: { min_workers: 2, max_workers: 4 } });
    expectError(await command('clusters/edit', aCluster()), 400, 'INVALID_STATE', 'unexpected state Resizing');
    await settle();
    expect(cluster()).toMatchObject({ state: 'RUNNING', restarts: 0, settings: { autoscale: { max_workers: 4 } } });

    await command('clusters/edit', aCluster({ custom_tags: { a: 'b' } }));
    expect(cluster()).toMatchObject({ state: 'RESTARTING', restarts: 1 });
    await command('clusters/delete');
    await settle();
    await command('clusters/edit', aCluster({ spark_version: '17.3' }));
    expect(cluster()).toMatchObject({ state: 'TERMINATED', restarts: 1, settings: { spark_version: '17.3' } });
    expect(cluster().settings).not.toHaveProperty('custom_tags');
  });

  it('refuses commands in the wrong state', async () => {
    const { command, settle, cluster } = await startCluster();
    expectError(await command('clusters/start'), 400, 'INVALID_STATE', 'is in unexpected state Running.');
    await command('clusters/delete');
    await settle();
    expect((await command('clusters/delete')).status).toBe(200);
    expectError(await command('clusters/resize', { num_workers: 3 }), 400, 'INVALID_STATE');
    expectError(await command('clusters/restart'), 400, 'INVALID_STATE');
    await command('clusters/start');
    expect(cluster()).toMatchObject({ state: 'PENDING', starts: 1, settings: { num_workers: 1 } });
  });

  it('stops when idle, counting from its last task, and expires 30 days later', async () => {
    const { get, cluster, cluster_id, workspace, clock } = await startCluster({ autotermination_minutes: 10 });
    workspace.ui.scriptTask('a', { durationMs: 15 * MINUTE });
    workspace.ui.runJob(workspace.ui.createJob({ tasks: [aTask('a', { existing_cluster_id: cluster_id })] }));
    await clock.advance(24 * MINUTE);
    expect(cluster().state).toBe('RUNNING');
    await clock.advance(2 * MINUTE);
    expect(cluster()).toMatchObject({ state: 'TERMINATED', terminationCode: 'INACTIVITY' });
    await clock.advance(30 * DAY);
    expectError(await get('clusters/get', { cluster_id }), 400, 'INVALID_STATE', 'more than 30 days ago');
  });

  it('fails the task that runs on it when it restarts', async () => {
    const { command, settle, cluster_id, workspace } = await startCluster({}, { timings: { taskMs: DAY } });
    const run = workspace.ui.runJob(
      workspace.ui.createJob({ tasks: [aTask('a', { existing_cluster_id: cluster_id })] }),
    );
    await settle();
    await command('clusters/restart');
    expect(workspace.run(run)!.result).toBe('FAILED');
  });

  it('fails as many launches as it is told to', async () => {
    const { command, settle, getCluster, cluster_id, workspace } = await startCluster();
    workspace.ui.failLaunches(cluster_id);
    await command('clusters/restart');
    await settle();
    expect(await getCluster()).toMatchObject({ state: 'TERMINATED', termination_reason: { type: 'CLOUD_FAILURE' } });
    await command('clusters/start');
    await settle();
    const { state, termination_reason } = await getCluster();
    expect([state, termination_reason]).toEqual(['RUNNING', undefined]);
  });

  it('is removed only by permanent-delete, and not while it is pinned', async () => {
    const { command, get, cluster_id, workspace } = await startCluster();
    workspace.ui.pinCluster(cluster_id);
    expectInvalid(await command('clusters/permanent-delete'), 'unpin the cluster first');
    workspace.ui.pinCluster(cluster_id, false);
    await command('clusters/permanent-delete');
    expectInvalid(await get('clusters/get', { cluster_id }), `Cluster ${cluster_id} does not exist`);
    expectInvalid(await get('libraries/cluster-status', { cluster_id }), `Cluster ${cluster_id} does not exist`);
  });
});

it('lists job clusters, with the tags of their job, unless a filter without brackets leaves them out', async () => {
  const { read, post, settle, workspace } = await startCluster();
  const tasks = [aTask('a', { new_cluster: aCluster() })];
  workspace.ui.runJob(workspace.ui.createJob(aJob({ tasks, tags: { owner: 'us' } })));
  await settle();
  const sources = async (query) => (await read('clusters/list', query)).clusters.map((entry) => entry.cluster_source);

  const { clusters, next_page_token } = await read('clusters/list');
  expect(clusters[0]).toMatchObject({ custom_tags: { owner: 'us' }, termination_reason: { code: 'JOB_FINISHED' } });
  expect([clusters[1].spec, next_page_token]).toEqual([undefined, '']);
  expect(await sources('filter_by.cluster_sources=UI&filter_by.cluster_sources=API')).toEqual(['API']);
  expect(await sources('filter_by.cluster_sources[]=API')).toEqual(['JOB', 'API']);
  expect(await sources({ page_size: 1 })).toEqual(['JOB']);
  expectInvalid(await post('clusters/start', { cluster_id: clusters[0].cluster_id }), 'created by a job');
});

it('applies a policy: fixed values always, defaults on request, and a refusal for a breach', async () => {
  const { write, post, workspace } = startWorkspace();
  const policy_id = workspace.definePolicy({
    spark_version: { type: 'fixed', value: '17.3' },
    num_workers: { type: 'range', maxValue: 4, defaultValue: 2 },
    'spark_conf.spark.sql.ansi.enabled': { type: 'fixed', value: 'true' },
    'custom_tags.team': { type: 'allowlist', values: ['data'] },
    'custom_tags.*': { type: 'forbidden' },
  });
  await write('clusters/create', { policy_id, custom_tags: { team: 'data' } });
  await write('clusters/create', { policy_id, apply_policy_default_values: true });

  const [plain, withDefaults] = workspace.clusters().map((cluster) => cluster.settings);
  expect(plain).toMatchObject({ spark_version: '17.3', spark_conf: { 'spark.sql.ansi.enabled': 'true' } });
  expect([plain!.num_workers, withDefaults!.num_workers]).toEqual([undefined, 2]);
  expectInvalid(await post('clusters/create', { policy_id, num_workers: 5 }), 'Validation failed for num_workers');
  const tasks = [aTask('a', { new_cluster: { policy_id, custom_tags: { mark: 'x' } } })];
  expectInvalid(await post('jobs/create', { tasks }), 'Validation failed for custom_tags.mark');
});

describe('libraries', () => {
  const polars = { pypi: { package: 'polars', repo: 'https://pypi.example.com' } };
  const statuses = (cluster) => cluster().libraries.map(({ status }) => status);

  it('install in time, can fail, and stay listed until a restart once uninstalled', async () => {
    const { command, settle, cluster, workspace } = await startCluster();
    workspace.ui.failLibrary('broken');
    await command('libraries/install', { libraries: [polars, { whl: '/broken.whl' }] });
    expect(statuses(cluster)).toEqual(['INSTALLING', 'INSTALLING']);
    await settle();
    expect(statuses(cluster)).toEqual(['INSTALLED', 'FAILED']);

    const reordered = { pypi: { repo: polars.pypi.repo, package: 'polars' } };
    await command('libraries/uninstall', { libraries: [reordered, { jar: '/absent.jar' }] });
    expect(statuses(cluster)).toEqual(['UNINSTALL_ON_RESTART', 'FAILED']);
    await command('clusters/restart');
    await settle();
    expect(statuses(cluster)).toEqual(['FAILED']);
  });

  it('wait on a terminated cluster, or are refused there', async () => {
    const { command, settle, cluster, workspace } = await startCluster();
    await command('clusters/delete');
    await command('libraries/install', { libraries: [polars] });
    await settle();
    expect([cluster().state, statuses(cluster)]).toEqual(['TERMINATED', ['PENDING']]);
    workspace.switches.installOnTerminatedCluster = 'invalidState';
    expectError(await command('libraries/install', { libraries: [polars] }), 400, 'INVALID_STATE');
  });
});
