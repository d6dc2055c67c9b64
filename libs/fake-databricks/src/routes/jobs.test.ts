import fc from 'fast-check';
import { aCluster, after, aJob, aTask, expectError, expectInvalid, startWorkspace } from '../testing/start-workspace';

const cron = (quartz_cron_expression, timezone_id = 'UTC') => ({ schedule: { quartz_cron_expression, timezone_id } });
const manyTasks = (count) => Array.from({ length: count }, (_, index) => aTask(`t${index}`));
const keys = (tasks) => tasks.map((task) => task.task_key);

describe('saving a job', () => {
  it('adds defaults, sorts keyed lists, and drops unknown fields and empty lists', async () => {
    const { write, read } = startWorkspace();
    const tasks = [aTask('z', after('c', 'a')), aTask('c', { libraries: [] }), aTask('a')];
    const { job_id } = await write('jobs/create', {
      tasks,
      colour: 'red',
      format: 'SINGLE_TASK',
      ...cron('0 0 3 * * ?'),
    });

    const { settings } = await read('jobs/get', { job_id });
    const common = { timeout_seconds: 0, email_notifications: {}, webhook_notifications: {} };
    const task = {
      ...common,
      run_if: 'ALL_SUCCESS',
      notebook_task: { notebook_path: '/Shared/a', source: 'WORKSPACE' },
    };
    expect(settings).toEqual({
      ...common,
      name: 'Untitled',
      format: 'MULTI_TASK',
      max_concurrent_runs: 1,
      queue: { enabled: true },
      schedule: { ...cron('0 0 3 * * ?').schedule, pause_status: 'UNPAUSED' },
      tasks: [
        { ...task, task_key: 'a' },
        { ...task, task_key: 'c' },
        { ...task, task_key: 'z', ...after('a', 'c') },
      ],
    });
  });

  it('completes the body of a loop, and keeps zero, false and empty text', async () => {
    const { write, workspace } = startWorkspace();
    const new_cluster = aCluster({ num_workers: 0, cluster_name: '', apply_policy_default_values: true });
    await write('jobs/create', {
      queue: { enabled: false },
      git_source: { git_url: 'https://git.example.com/a', git_provider: 'gitHub', git_branch: 'main' },
      tasks: [{ task_key: 'loop', for_each_task: { inputs: '[1]', task: aTask('body', { new_cluster }) } }],
    });

    const { queue, tasks }: any = workspace.jobs()[0]!.settings;
    const body = tasks[0].for_each_task.task;
    expect(queue).toEqual({ enabled: false });
    expect(body.notebook_task.source).toBe('GIT');
    expect(body.new_cluster).toMatchObject({ num_workers: 0, cluster_name: '', driver_node_type_id: 'm5d.large' });
    expect(body.new_cluster).not.toHaveProperty('apply_policy_default_values');
  });

  it.each([
    ['a missing field', { tasks: [{ task_key: 'a', notebook_task: {} }] }, 'tasks[0].notebook_task.notebook_path'],
    ['an unknown enum value', { edit_mode: 'SOMETIMES' }, 'edit_mode'],
    ['a repeated task key', { tasks: [aTask('a'), aTask('a')] }, "Duplicate task_key 'a'"],
    ['a task with no type', { tasks: [{ task_key: 'a' }] }, 'exactly one task type'],
    ['a dependency on nothing', { tasks: [aTask('a', after('b'))] }, "depends on 'b'"],
    ['a cycle', { tasks: [aTask('a', after('b')), aTask('b', after('a'))] }, 'cycle'],
    ['an undefined job cluster', { tasks: [aTask('a', { job_cluster_key: 'x' })] }, 'not defined in job_clusters'],
    [
      'a cluster with no size',
      { tasks: [aTask('a', { new_cluster: aCluster({ num_workers: null }) })] },
      'num_workers',
    ],
    ['a Unix cron expression', cron('0 3 * * *'), 'quartz_cron_expression'],
    ['two day fields', cron('0 0 3 * * *'), 'quartz_cron_expression'],
    ['hour 24', cron('0 0 24 * * ?'), 'quartz_cron_expression'],
    ['an unknown time zone', cron('0 0 3 * * ?', 'Mars/Olympus'), 'timezone_id'],
    ['two triggers', { ...cron('0 0 3 * * ?'), continuous: {} }, 'Only one of schedule, continuous'],
    ['26 tags', { tags: Object.fromEntries(keys(manyTasks(26)).map((key) => [key, ''])) }, 'maximum of 25'],
    ['1,001 tasks', { tasks: manyTasks(1001) }, '1000 tasks'],
    ['a name of over 4,096 bytes', { name: 'é'.repeat(2049) }, '4096 bytes'],
  ])('refuses %s', async (_, settings, message) => {
    const { post, workspace } = startWorkspace();
    expectInvalid(await post('jobs/create', aJob(settings)), message);
    expect(workspace.jobs()).toEqual([]);
  });

  it.each(['0 0/15 * * * ?', '30 5 9-17 ? JAN,JUN MON-FRI 2030', '0 0 0 L * ?', '0 0 0 15W * ?', '0 0 0 ? * 6#3'])(
    'accepts the schedule %s',
    async (expression) => {
      const reply = await startWorkspace().post('jobs/create', aJob(cron(expression, 'Europe/Paris')));
      expect(reply.status).toBe(200);
    },
  );

  it.each(['{"name":', '[]', '{"name":1}', '{"tags":{"a":true}}', '{"tasks":{}}', '{"timeout_seconds":2147483648}'])(
    'calls %s malformed',
    async (body) => expectError(await startWorkspace().post('jobs/create', body), 400, 'MALFORMED_REQUEST'),
  );

  it.each([
    [{ 'a/b': 'c' }, [200, 400, 400]],
    [{ a: 'b/c' }, [200, 200, 400]],
    [{ a: 'b!' }, [400, 200, 400]],
    [{ a: 'b'.repeat(64) }, [200, 200, 400]],
    [{ a_b: 'c'.repeat(63), empty: '' }, [200, 200, 200]],
  ])('judges the tags %j by the rules of AWS, Azure and GCP', async (tags, statuses) => {
    const replies = ['aws', 'azure', 'gcp'].map((cloud) => startWorkspace({ cloud }).post('jobs/create', { tags }));
    expect((await Promise.all(replies)).map((reply) => reply.status)).toEqual(statuses);
  });

  it('keeps a field once the service knows it, and can add one to every job', async () => {
    const { write, read, workspace } = startWorkspace();
    workspace.acceptField('colour');
    const { job_id } = await write('jobs/create', aJob({ colour: 'red' }));
    workspace.addField('job', 'tier', 'GOLD');
    workspace.addField('task', 'weight', 1);

    const { settings } = await read('jobs/get', { job_id });
    expect(settings).toMatchObject({ colour: 'red', tier: 'GOLD', tasks: [{ weight: 1 }] });
  });

  it('answers a full quota in the forms that are not 429', async () => {
    const { write, post, clock } = startWorkspace({ quotas: { jobsPerHour: 1, savedJobs: 2 } });
    await write('jobs/create', aJob());
    expectError(await post('jobs/create', aJob()), 400, 'INVALID_STATE', 'exceeding rate limit');
    await clock.advance(3_600_000);
    await write('jobs/create', aJob());
    expectError(await post('jobs/create', aJob()), 400, 'QUOTA_EXCEEDED');
  });
});

describe('ids', () => {
  it('do not survive rounding, and must be bare numbers', async () => {
    const { post, get, workspace } = startWorkspace();
    const { text, body } = await post('jobs/create', aJob());
    const rounded = BigInt(JSON.parse(text).job_id);
    expectInvalid(await get('jobs/get', { job_id: rounded }), `Job ${rounded} does not exist`);

    const quoted = { job_id: String(body.job_id) };
    expectError(await post('jobs/delete', quoted), 400, 'MALFORMED_REQUEST', 'job_id');
    expect(workspace.jobIds()).toEqual([quoted.job_id]);
  });

  it('stay bare inside a job that a person edits, while a parameter called job_id stays text', async () => {
    const { get, workspace } = startWorkspace();
    const run_job_task = { job_id: '9007199254740993', job_parameters: { job_id: '7' } };
    const job_id = workspace.ui.createJob({ tasks: [{ task_key: 'a', run_job_task }] });
    workspace.ui.editJob(job_id, { name: 'renamed' });

    const { text } = await get('jobs/get', { job_id });
    expect(text).toContain('{"job_id":9007199254740993,"job_parameters":{"job_id":"7"}}');
    expect(workspace.job(job_id)!.settings).toMatchObject({ name: 'renamed', tasks: [{ run_job_task }] });
  });
});

describe('changing a job', () => {
  it('by reset wipes what is left out, except run_as', async () => {
    const { write, workspace } = startWorkspace();
    const run_as = { user_name: 'etl@example.com' };
    const { job_id } = await write('jobs/create', aJob({ run_as, tags: { a: 'b' }, queue: { enabled: false } }));
    await write('jobs/reset', { job_id, new_settings: aJob() });

    const { settings } = workspace.job(String(job_id))!;
    expect(settings).toMatchObject({ run_as, queue: { enabled: true } });
    expect(settings).not.toHaveProperty('tags');
  });

  it('by update merges tasks by key and replaces other fields whole', async () => {
    const { write, workspace } = startWorkspace();
    const { job_id } = await write('jobs/create', aJob({ tasks: manyTasks(2), tags: { a: '1' }, description: 'old' }));
    const new_settings = { tasks: [aTask('t2')], tags: { b: '2' } };
    await write('jobs/update', { job_id, new_settings, fields_to_remove: ['tasks/t0', 'description'] });

    const { tasks, tags, description, name } = workspace.job(String(job_id))!.settings;
    expect([keys(tasks), tags, description, name]).toEqual([['t1', 't2'], { b: '2' }, undefined, 'nightly']);
  });

  it('answers for a deleted job with a 400, unless a switch says otherwise', async () => {
    const { write, post, get, workspace } = startWorkspace();
    const { job_id } = await write('jobs/create', aJob());
    await write('jobs/delete', { job_id });
    expectInvalid(await post('jobs/reset', { job_id, new_settings: aJob() }), /Job \d+ does not exist/);
    expectInvalid(await post('jobs/delete', { job_id }), /Job \d+ does not exist/);

    Object.assign(workspace.switches, { deletingJobTwice: 'ok', notFoundStatus: 404 });
    expect((await post('jobs/delete', { job_id })).status).toBe(200);
    expectError(await get('jobs/get', { job_id }), 404, 'RESOURCE_DOES_NOT_EXIST');
  });

  it('answers 403 to a caller with no rights, whether or not the job exists', async () => {
    const { get, read, workspace } = startWorkspace();
    const job_id = workspace.ui.createJob(aJob());
    const allow = workspace.auth.denyJob(job_id);
    expect(await read('jobs/list')).toEqual({});
    workspace.ui.deleteJob(job_id);
    expectError(await get('jobs/get', { job_id }), 403, 'PERMISSION_DENIED', `permissions on job ${job_id}`);
    allow();
    expectInvalid(await get('jobs/get', { job_id }), 'does not exist');
  });
});

describe('reading jobs', () => {
  it('gives 100 tasks a page, and finished lists only once', async () => {
    const { read, get, workspace } = startWorkspace();
    const job_id = workspace.ui.createJob({ tasks: manyTasks(201), parameters: [{ name: 'day', default: '' }] });
    const first = await read('jobs/get', { job_id });
    const second = await read('jobs/get', { job_id, page_token: first.next_page_token });
    const third = await read('jobs/get', { job_id, page_token: second.next_page_token });

    const pages = [first, second, third].map(({ settings }) => settings);
    expect(pages.map(({ tasks }) => tasks.length)).toEqual([100, 100, 1]);
    expect(pages.map(({ parameters }) => parameters?.length)).toEqual([1, undefined, undefined]);
    expect(third.next_page_token).toBeUndefined();
    expect((await read('jobs/list', { expand_tasks: true })).jobs[0].has_more).toBe(true);
    expectInvalid(await get('jobs/list', { page_token: first.next_page_token }), 'page_token');
  });

  it('lists each job exactly once, at any page size', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(45), fc.integer({ min: 1, max: 50 }), fc.boolean(), async (count, limit, byOffset) => {
        const { read, workspace } = startWorkspace({ switches: { listPaging: byOffset ? 'offset' : 'cursor' } });
        const created = Array.from({ length: count }, () => workspace.ui.createJob({}));
        const listed: string[] = [];
        let page_token = '';
        do {
          const page = await read('jobs/list', { limit, page_token });
          expect(page.jobs?.length ?? 0).toBe(Math.min(limit, count - listed.length));
          listed.push(...(page.jobs ?? []).map((job) => String(job.job_id)));
          page_token = page.next_page_token;
        } while (page_token);
        expect(listed).toEqual(created.reverse());
      }),
      { seed: 1, numRuns: 30 },
    ));

  it('lists partial entries, matched by the whole name in any case', async () => {
    const { read, get, workspace } = startWorkspace();
    workspace.ui.createJob(aJob({ tags: { a: 'b' } }));
    expect(await read('jobs/list', { name: 'night' })).toEqual({});
    const { settings } = (await read('jobs/list', { name: 'NIGHTLY' })).jobs[0];
    expect([settings.tags, settings.tasks]).toEqual([{ a: 'b' }, undefined]);

    workspace.switches.jobListHasTags = false;
    expect((await read('jobs/list')).jobs[0].settings.tags).toBeUndefined();
    expectInvalid(await get('jobs/list', { limit: 101 }), 'limit');
  });

  it('lists a renamed job under its new name only, in its old place', async () => {
    const { read, workspace } = startWorkspace();
    const [first, second, third] = ['a', 'b', 'a'].map((name) => workspace.ui.createJob({ ...aJob(), name }));
    const ids = async (query) => (await read('jobs/list', query)).jobs?.map((job) => String(job.job_id));
    workspace.ui.editJob(second!, { name: 'A' });
    expect([await ids({ name: 'a' }), await ids({ name: 'b' })]).toEqual([[third, second, first], undefined]);

    workspace.ui.deleteJob(second!);
    expect([await ids({ name: 'a' }), await ids({})]).toEqual(Array(2).fill([third, first]));
  });

  it('shows creations, edits and deletions late in a lagging list', async () => {
    const { read, workspace, clock } = startWorkspace();
    const names = async () => (await read('jobs/list')).jobs?.map((job) => job.settings.name);
    workspace.faults.lagLists({ jobs: 1000 });
    const job_id = workspace.ui.createJob(aJob());
    expect([await names(), (await read('jobs/get', { job_id })).settings.name]).toEqual([undefined, 'nightly']);

    await clock.advance(1000);
    workspace.ui.editJob(job_id, { name: 'daily' });
    expect(await names()).toEqual(['nightly']);

    workspace.faults.lagLists({ jobs: 10 });
    workspace.ui.deleteJob(job_id);
    expect(await names()).toEqual(['nightly']);
    await clock.advance(1000);
    expect(await names()).toBeUndefined();
  });
});
