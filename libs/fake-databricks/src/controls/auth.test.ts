import { expectError, startWorkspace } from '../testing/start-workspace';

const ME = 'preview/scim/v2/Me';

it('tells a caller who and where they are', async () => {
  const { get, send, workspace } = startWorkspace({ workspaceId: '42' });
  expect(await get(ME)).toMatchObject({
    headers: { 'x-databricks-org-id': '42' },
    body: { userName: workspace.principal },
  });
  const config = await send('GET', 'https://a.test/.well-known/databricks-config', {});
  const discovery = await send('GET', `${config.body.oidc_endpoint}/.well-known/oauth-authorization-server`, {});
  expect([config.body.workspace_id, discovery.body.token_endpoint]).toEqual(['42', 'https://a.test/oidc/v1/token']);
});

it('answers no token with 401, and a bad one in the form that the switch names', async () => {
  const { send, get, as, workspace } = startWorkspace();
  expect((await send('GET', '/api/2.2/jobs/list', {})).status).toBe(401);
  const next = workspace.auth.rotateToken(workspace.token);
  expect((await as(next).read(ME)).userName).toBe(workspace.principal);
  expectError(await get(ME), 403, 403, 'Invalid access token');

  workspace.switches.badTokenReply = 'html403';
  expect(await get(ME)).toMatchObject({ status: 403, text: expect.stringMatching(/^<html>/) });
  workspace.switches.badTokenReply = 'json401';
  expectError(await get(ME), 401, 'UNAUTHENTICATED');
});

it.each([
  ['aws', 200],
  ['azure', 403],
])('on %s answers %i in the last 30 s of an access token, which then expires', async (cloud, status) => {
  const { requestToken, as, workspace, clock } = startWorkspace({ cloud });
  const { access_token, expires_in } = (await requestToken(workspace.oauthClient)).body;
  await clock.advance((expires_in - 31) * 1000);
  expect((await as(access_token).get(ME)).status).toBe(200);
  await clock.advance(1000);
  expect((await as(access_token).get(ME)).status).toBe(status);
  await clock.advance(30_000);
  expectError(await as(access_token).get(ME), 403, 403, 'Invalid Token');
});

it('refuses a rotated secret and a wrong request, and ends access tokens early on demand', async () => {
  const { requestToken, as, get, workspace } = startWorkspace();
  const { access_token } = (await requestToken(workspace.oauthClient)).body;
  const rotated = workspace.auth.rotateOAuthSecret(workspace.principal);
  expect(await requestToken(workspace.oauthClient)).toMatchObject({ status: 401, body: { error: 'invalid_client' } });
  expect((await requestToken(rotated, 'grant_type=client_credentials')).body.error).toBe('invalid_scope');
  expect((await requestToken(rotated)).status).toBe(200);

  expect((await as(access_token).get(ME)).status).toBe(200);
  workspace.auth.expireAccessTokens();
  expect([(await as(access_token).get(ME)).status, (await get(ME)).status]).toEqual([403, 200]);
});

it('as a unified host, shows the login page unless the workspace is named', async () => {
  const { get, as, workspace } = startWorkspace({ switches: { unifiedHost: true } });
  expect(await get('jobs/list')).toMatchObject({ status: 200, text: expect.stringContaining('Sign In') });
  expect(await as(workspace.token, { 'X-Databricks-Workspace-Id': workspace.workspaceId }).read('jobs/list')).toEqual(
    {},
  );
});

it('as a unified host, signs in at the account alone', async () => {
  const { send, requestToken, workspace } = startWorkspace({ switches: { unifiedHost: true } });
  const { body: host } = await send('GET', 'https://a.test/.well-known/databricks-config', {});
  const issuer = host.oidc_endpoint.replace('{account_id}', host.account_id);
  const { body: server } = await send('GET', `${issuer}/.well-known/oauth-authorization-server`, {});
  expect(server.token_endpoint).toBe(`https://a.test/oidc/accounts/${workspace.accountId}/v1/token`);
  expect((await requestToken(workspace.oauthClient)).text).toContain('Sign In');
});

it('refuses a scope that a secret lacks, and an API that a token has no scope for', async () => {
  const { requestToken, as, workspace } = startWorkspace();
  const client = workspace.auth.addOAuthClient(workspace.principal, { scopes: ['jobs', 'sql'] });
  expect(await requestToken(client)).toMatchObject({
    status: 403,
    body: { error: 'access_denied', error_description: expect.stringMatching(/^Scopes 'all-apis' are not assigned/) },
  });
  const { access_token } = (await requestToken(client, 'grant_type=client_credentials&scope=jobs')).body;
  for (const token of [access_token, workspace.auth.issueToken(workspace.principal, { scopes: ['jobs'] })]) {
    expect([(await as(token).get(ME)).status, (await as(token).get('jobs/list')).status]).toEqual([200, 200]);
    expectError(await as(token).get('sql/warehouses'), 403, 403, 'token does not have required scopes: sql');
  }
});
