import { expectError, expectInvalid, startWorkspace } from '../testing/start-workspace';

const scope = 'Payments';

async function startScope(options = {}) {
  const started = startWorkspace(options);
  await started.write('secrets/scopes/create', { scope });
  const put = (key, string_value) => started.post('secrets/put', { scope, key, string_value });
  return { ...started, put };
}

it.each([
  ['first', 'Payments', 'Token'],
  ['latest', 'Payments', 'TOKEN'],
  ['lowercase', 'payments', 'token'],
])('ignores case in names, and lists the %s spelling', async (nameSpelling, name, key) => {
  const { put, post, read, workspace } = await startScope({ switches: { nameSpelling } });
  expectError(await post('secrets/scopes/create', { scope: 'PAYMENTS' }), 400, 'RESOURCE_ALREADY_EXISTS');
  await put('Token', 'old');
  await put('TOKEN', 'new');
  expect(await read('secrets/scopes/list')).toEqual({ scopes: [{ name, backend_type: 'DATABRICKS' }] });
  expect((await read('secrets/list', { scope: 'payMENTS' })).secrets).toMatchObject([{ key }]);
  expect(workspace.scope(scope)!.secrets).toEqual({ [key]: 'new' });
});

it('keeps bytes exactly, moves the timestamp on each put, and does not give values back', async () => {
  const { write, read, get, put, workspace } = await startScope();
  const timestamp = async () => (await read('secrets/list', { scope })).secrets[0].last_updated_timestamp;
  await put('key', 'text');
  const before = await timestamp();
  await write('secrets/put', { scope, key: 'key', bytes_value: '/wD+' });

  expect([...workspace.scope(scope)!.bytes.key!]).toEqual([255, 0, 254]);
  expect(await timestamp()).toBeGreaterThan(before);
  workspace.switches.quotesSecretTimestamps = true;
  expect(await timestamp()).toMatch(/^\d+$/);
  expectError(await get('secrets/get', { scope, key: 'key' }), 400, 'BAD_REQUEST');
});

it('refuses bad names and values, and what is over a limit', async () => {
  const { put, post } = await startScope({
    quotas: { secretsPerScope: 1, scopes: 1 },
    switches: { acceptsEmptySecrets: false },
  });
  expectInvalid(await post('secrets/scopes/create', { scope: 'a/b' }), 'Scope name');
  expectInvalid(await post('secrets/scopes/create', { scope: 'a', initial_manage_principal: 'admins' }), 'users');
  expectError(await post('secrets/scopes/create', { scope: 'a' }), 400, 'RESOURCE_LIMIT_EXCEEDED');
  expectInvalid(await put('a b', 'x'), 'Secret key');
  expectInvalid(await put('a', ''), 'empty');
  expectInvalid(await put('a', undefined), 'Exactly one');
  expectInvalid(await put('a', 'x'.repeat(128 * 1024 + 1)), '128 KB');
  expectError(await post('secrets/put', { scope, key: 'a', bytes_value: 'not base64' }), 400, 'MALFORMED_REQUEST');
  expect((await put('a', 'x'.repeat(128 * 1024))).status).toBe(200);
  expectError(await put('b', 'x'), 400, 'RESOURCE_LIMIT_EXCEEDED');
});

it('answers 404 for a missing key or scope, whose secrets go with it', async () => {
  const { put, post, get, write, read } = await startScope();
  await put('a', 'x');
  expectError(await post('secrets/delete', { scope, key: 'b' }), 404, 'RESOURCE_DOES_NOT_EXIST');
  await write('secrets/scopes/delete', { scope });
  expectError(await get('secrets/list', { scope }), 404, 'RESOURCE_DOES_NOT_EXIST');
  await write('secrets/scopes/create', { scope });
  expect(await read('secrets/list', { scope })).toEqual({});
});

it.each([
  [undefined, [403, 403, 403]],
  ['READ', [200, 403, 403]],
  ['WRITE', [200, 200, 403]],
  ['MANAGE', [200, 200, 200]],
])('lets a group with %s list, put and read ACLs as %j', async (permission, statuses) => {
  const { write, as, workspace } = await startScope();
  const member = as(workspace.auth.issueToken(workspace.auth.addPrincipal('a@example.com', { groups: ['data'] })));
  if (permission) await write('secrets/acls/put', { scope, principal: 'data', permission });
  const replies = [
    await member.get('secrets/list', { scope }),
    await member.post('secrets/put', { scope, key: 'a', string_value: 'x' }),
    await member.get('secrets/acls/list', { scope }),
  ];
  expect(replies.map((reply) => reply.status)).toEqual(statuses);
});

it('locks out a creator who deletes their own entry', async () => {
  const { write, put, workspace } = await startScope();
  await write('secrets/acls/delete', { scope, principal: workspace.principal });
  expectError(await put('a', 'x'), 403, 'PERMISSION_DENIED');
});

it('shows an ACL late when the list lags, and refuses an unknown principal', async () => {
  const { write, post, read, workspace, clock } = await startScope({ switches: { aclListLagMs: 1000 } });
  await write('secrets/acls/put', { scope, principal: 'data', permission: 'READ' });
  expect(await read('secrets/acls/list', { scope })).toEqual({});
  await clock.advance(1000);
  expect((await read('secrets/acls/list', { scope })).items).toEqual([
    { principal: workspace.principal, permission: 'MANAGE' },
    { principal: 'data', permission: 'READ' },
  ]);
  workspace.auth.markUnknown('nobody');
  expectInvalid(await post('secrets/acls/put', { scope, principal: 'nobody', permission: 'READ' }), 'does not exist');
});

it('creates a Key Vault scope only for an OAuth caller, and never writes to it', async () => {
  const { post, read, as, requestToken, workspace } = startWorkspace({ cloud: 'azure' });
  const vault = { resource_id: '/subscriptions/1/vaults/v', dns_name: 'https://v.example.com/' };
  const request = { scope, scope_backend_type: 'AZURE_KEYVAULT', backend_azure_keyvault: vault };
  expectInvalid(await post('secrets/scopes/create', request), 'userAADToken');

  await as((await requestToken(workspace.oauthClient)).body.access_token).write('secrets/scopes/create', request);
  expect((await read('secrets/scopes/list')).scopes).toEqual([
    { name: scope, backend_type: 'AZURE_KEYVAULT', keyvault_metadata: vault },
  ]);
  expectError(await post('secrets/put', { scope, key: 'a', string_value: 'x' }), 400, 'BAD_REQUEST');
});
