import {
  aCluster,
  aJob,
  aPipeline,
  aWarehouse,
  expectError,
  expectInvalid,
  startWorkspace,
} from '../testing/start-workspace';

const group = (group_name, permission_level) => ({ group_name, permission_level });
const user = (user_name, permission_level) => ({ user_name, permission_level });
const ANN_OWNS = user('ann@example.com', 'IS_OWNER');

const KINDS = {
  jobs: {
    create: (ui, by) => ui.createJob(aJob(), by),
    lowest: 'CAN_VIEW',
    get: (id) => ['jobs/get', { job_id: id }],
    list: 'jobs/list',
    remove: (id) => ['POST', 'jobs/delete', { job_id: BigInt(id) }],
  },
  clusters: {
    create: (ui, by) => ui.createCluster(aCluster(), by),
    lowest: 'CAN_ATTACH_TO',
    get: (id) => ['clusters/get', { cluster_id: id }],
    list: 'clusters/list',
    remove: (id) => ['POST', 'clusters/permanent-delete', { cluster_id: id }],
  },
  pipelines: {
    create: (ui, by) => ui.createPipeline(aPipeline(), by),
    lowest: 'CAN_VIEW',
    get: (id) => [`pipelines/${id}`],
    list: 'pipelines',
    remove: (id) => ['DELETE', `pipelines/${id}`],
  },
  'sql/warehouses': {
    create: (ui, by) => ui.createWarehouse(aWarehouse(), by),
    lowest: 'CAN_USE',
    get: (id) => [`sql/warehouses/${id}`],
    list: 'sql/warehouses',
    remove: (id) => ['DELETE', `sql/warehouses/${id}`],
  },
};

function start(type: any = 'jobs'): any {
  const started = startWorkspace();
  const { workspace, call } = started;
  const id = KINDS[type].create(workspace.ui, { by: workspace.principal });
  const path = `permissions/${type}/${id}`;
  const mine = (permission_level) => ({ service_principal_name: workspace.principal, permission_level });
  const put = (...access_control_list) => call('PUT', path, { access_control_list });
  const patch = (...access_control_list) => call('PATCH', path, { access_control_list });
  return { ...started, id, path, mine, put, patch, grants: () => workspace.permissions(type, id) };
}

it('shows the owner, the higher of two levels, lower-case users, and what admins inherit', async () => {
  const { workspace, id, path, mine, put, read } = start();
  await put(mine('IS_OWNER'), user('Ann@Example.com', 'CAN_MANAGE_RUN'), user('ann@example.com', 'CAN_VIEW'));
  expect(await read(path)).toMatchObject({
    object_id: `/jobs/${id}`,
    object_type: 'job',
    access_control_list: [
      {
        service_principal_name: workspace.principal,
        all_permissions: [{ permission_level: 'IS_OWNER', inherited: false }],
      },
      { user_name: 'ann@example.com', all_permissions: [{ permission_level: 'CAN_MANAGE_RUN', inherited: false }] },
      { group_name: 'admins', all_permissions: [{ permission_level: 'CAN_MANAGE', inherited: true }] },
    ],
  });
});

it('refuses a bad list and keeps the old one', async () => {
  const { workspace, mine, put, grants } = start();
  const owner = mine('IS_OWNER');
  workspace.auth.markUnknown('ghosts');
  expectInvalid(await put(group('bi', 'CAN_VIEW')), 'exactly one owner');
  expectInvalid(await put(owner, mine('CAN_MANAGE')), 'ambiguous');
  expectInvalid(await put(owner, ANN_OWNS), 'exactly one owner');
  expectInvalid(await put(group('bi', 'IS_OWNER')), 'group cannot be the owner');
  expectInvalid(await put(owner, group('admins', 'CAN_VIEW')), 'admins');
  expectInvalid(await put(owner, group('bi', 'CAN_USE')), 'CAN_USE');
  expectInvalid(await put(owner, { ...group('bi', 'CAN_VIEW'), user_name: 'ann' }), 'exactly one of');
  expectError(await put(owner, group('ghosts', 'CAN_VIEW')), 404, 'RESOURCE_DOES_NOT_EXIST', 'ghosts');
  expectError(await put(ANN_OWNS), 403, 'PERMISSION_DENIED', 'admins');
  expect(grants()).toEqual([owner]);
});

it('adds with PATCH, and runs a job as its new owner', async () => {
  const { workspace, id, mine, patch, grants, read } = start();
  workspace.auth.setGroups(['admins']);
  await patch(group('bi', 'CAN_VIEW'), mine('CAN_VIEW'));
  expect(grants()).toEqual([group('bi', 'CAN_VIEW'), mine('IS_OWNER')]);
  await patch(ANN_OWNS, mine('CAN_MANAGE'));
  expect(grants()).toEqual([group('bi', 'CAN_VIEW'), mine('CAN_MANAGE'), ANN_OWNS]);
  expect((await read('jobs/get', { job_id: id })).run_as_user_name).toBe('ann@example.com');
});

it('applies the list that a job is created with', async () => {
  const { workspace, write, mine } = start();
  const { job_id } = await write('jobs/create', aJob({ access_control_list: [group('bi', 'CAN_VIEW')] }));
  expect(workspace.permissions('jobs', String(job_id))).toEqual([group('bi', 'CAN_VIEW'), mine('IS_OWNER')]);
});

it.each(Object.entries(KINDS))('locks a caller out of %s once a PUT has left it out', async (type, kind) => {
  const { workspace, id, path, put, get, read, call, as } = start(type);
  const owner = type === 'clusters' ? [] : [ANN_OWNS];
  workspace.auth.setGroups(['admins']);
  expect((await put(...owner, group('users', kind.lowest))).status).toBe(200);
  workspace.auth.setGroups([]);
  expect((await get(...kind.get(id))).status).toBe(200);
  expect((await get(kind.list)).text).toContain(id);
  expectError(await call(...kind.remove(id)), 403, 'PERMISSION_DENIED', id);
  expectError(await put(...owner), 403, 'PERMISSION_DENIED', 'Manage');

  workspace.ui.revoke(type, id, 'users');
  expectError(await get(...kind.get(id)), 403, 'PERMISSION_DENIED');
  expect((await get(kind.list)).text).not.toContain(id);
  const admin = workspace.auth.addPrincipal(undefined, { groups: ['admins'] });
  expect((await as(workspace.auth.issueToken(admin)).get(path)).status).toBe(200);

  workspace.ui.grant(type, id, group('users', 'CAN_MANAGE'));
  expect((await read(path)).object_id).toBe(`/${type}/${id}`);
  expect((await call(...kind.remove(id))).status).toBe(200);
});

it('needs more than CAN_VIEW to run a job', async () => {
  const { workspace, id, mine, put, post } = start();
  workspace.auth.setGroups(['admins']);
  await put(ANN_OWNS, mine('CAN_VIEW'));
  workspace.auth.setGroups([]);
  expect((await post('jobs/run-now', { job_id: BigInt(id) })).status).toBe(403);
  workspace.ui.grant('jobs', id, mine('CAN_MANAGE_RUN'));
  expect((await post('jobs/run-now', { job_id: BigInt(id) })).status).toBe(200);
});

it('needs the owner of a warehouse', async () => {
  expectInvalid(await start('sql/warehouses').put(group('bi', 'CAN_USE')), 'exactly one owner');
});

it('keeps the list of a deleted job readable for a while, but not writable', async () => {
  const { workspace, clock, id, path, mine, put, get } = start();
  workspace.ui.deleteJob(id);
  expect((await get(path)).status).toBe(200);
  expectInvalid(await put(mine('IS_OWNER')), 'does not exist');
  await clock.advance(workspace.timings.permissionsLingerMs);
  expectInvalid(await get(path), 'does not exist');
});
