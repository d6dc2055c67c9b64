import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import nock from 'nock';
import { apiError, connect, failure, ORIGIN, simulate, workspace } from '../testing/harness';

const SECOND = 1000;
const RESOURCE = '2ff814a6-3304-4ab8-85cb-cd0e6f879c1d';
const ENTRA = { type: 'entra', tenantId: 'contoso.example', clientId: 'robot' };
const SECRET = 'Q~8d2+f0a/7c&41=b9e';
const SUBJECT = 'system:serviceaccount:payments:databricks';

function jwt(aud, signature = 'c2lnbmF0dXJlLW9uZQ') {
  const claims = JSON.stringify({ iss: 'https://cluster.test', sub: SUBJECT, aud: [aud] });
  return `eyJhbGciOiJSUzI1NiJ9.${Buffer.from(claims).toString('base64url')}.${signature}`;
}
const minted = { mint: async (audience) => jwt(audience) };
const isSignIn = ({ path }) => path.endsWith('/token');
const issued = { body: { access_token: 'issued', expires_in: 3600 } };
const formOf = ({ body }) => Object.fromEntries(new URLSearchParams(body));

const directory = mkdtempSync(join(tmpdir(), 'brickyard-'));
afterAll(() => rmSync(directory, { recursive: true }));

it.each([
  [{ clientId: 'robot', audience: 'account-7' }, { client_id: 'robot' }, 'account-7'],
  [{}, {}, `${ORIGIN}/oidc/v1/token`],
])('exchanges one JWT for all callers, given %j', async (fields, sent, audience) => {
  nock(ORIGIN, { badheaders: ['authorization'] })
    .post('/oidc/v1/token', {
      grant_type: 'urn:ietf:params:oauth:grant-type:token-exchange',
      subject_token: jwt(audience),
      subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
      scope: 'all-apis',
      ...sent,
    })
    .reply(200, issued.body);
  workspace().get('/api/2.0/secrets/scopes/list').matchHeader('authorization', 'Bearer issued').twice().reply(200, {});
  const { session } = connect({ credentials: { type: 'federation', assertion: minted, ...fields } });
  expect(await Promise.all([1, 2].map(() => session().secrets.listScopes()))).toEqual([[], []]);
});

it.each([
  [{ clientSecret: SECRET }, { client_secret: SECRET }],
  [
    { assertion: minted },
    {
      client_assertion: jwt('api://AzureADTokenExchange'),
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    },
  ],
])('shows its proof to Entra alone, and tells it nothing of the workspace: %j', async (proof, sent) => {
  nock('https://authority.test', { badheaders: ['authorization', 'x-databricks-workspace-id'] })
    .post('/contoso.example/oauth2/token', {
      grant_type: 'client_credentials',
      client_id: 'robot',
      resource: RESOURCE,
      ...sent,
    })
    .reply(200, { access_token: 'issued', expires_in: '3599', expires_on: '1' });
  workspace().get('/api/2.0/secrets/scopes/list').matchHeader('authorization', 'Bearer issued').twice().reply(200, {});
  const credentials = { ...ENTRA, ...proof, authorityHost: 'https://authority.test/' };
  const { api } = connect({ credentials, workspaceId: '7' });
  expect([await api.secrets.listScopes(), await api.secrets.listScopes()]).toEqual([[], []]);
});

it.each([
  ['adb-1.2.azuredatabricks.net', 'login.microsoftonline.com'],
  ['adb-1.2.databricks.azure.us', 'login.microsoftonline.us'],
  ['adb-1.2.databricks.azure.cn', 'login.chinacloudapi.cn'],
])('signs in for %s at %s, with the tenant id as text', async (host, authority) => {
  const credentials = { ...ENTRA, tenantId: '../a?b#c%', clientSecret: SECRET };
  const { api, requests } = simulate(() => issued, { credentials, origin: `https://${host}` });
  await api.jobs.delete('1');
  expect(requests[0].url).toBe(`https://${authority}/..%2Fa%3Fb%23c%25/oauth2/token`);
});

it('reads a rotated token file at the next exchange', async () => {
  const file = join(directory, 'rotating');
  const tokens = [jwt('a', 'first'), jwt('a', 'second')];
  const { api, clock, requests } = simulate(() => issued, { credentials: { type: 'federation', assertion: { file } } });
  for (const token of tokens) {
    writeFileSync(file, `${token}\n`);
    await api.jobs.delete('1');
    await clock.advance(3600 * SECOND);
  }
  expect(requests.filter(isSignIn).map((request) => formOf(request).subject_token)).toEqual(tokens);
});

it.each([
  ['expires_in', 3600, 20, 5],
  ['expires_on', 3600, 20, 5],
  ['expires_in', 60, 5, 10],
])('never polls with the last 30 s of a token, given %s and a life of %d s', async (field, life, step, exchanges) => {
  const { api, clock, requests } = simulate(
    (request, clock) => {
      const now = Math.floor(clock.now() / SECOND);
      if (isSignIn(request)) {
        return {
          body: { access_token: String(now + life), [field]: String(field === 'expires_in' ? life : now + life) },
        };
      }
      const left = Number(request.headers.authorization.slice('Bearer '.length)) - now;
      return left > 30
        ? { body: { run_id: 1 } }
        : { status: 403, body: apiError(403, 'Token is expiring within 30 seconds') };
    },
    { credentials: { ...ENTRA, clientSecret: SECRET } },
  );
  const polls = (3 * life) / step + 1;
  for (let poll = 0; poll < polls; poll++) {
    await api.runs.get('1');
    await clock.advance(step * SECOND);
  }
  expect(requests.filter(isSignIn)).toHaveLength(exchanges);
  expect(requests).toHaveLength(polls + exchanges);
});

it.each([
  [1, undefined],
  [2, 'forbidden'],
])('renews once and repeats once when a token meets %d early 403s', async (refusals, kind) => {
  const { api, requests } = simulate(
    (request) =>
      isSignIn(request) ? issued : refusals-- > 0 ? { status: 403, body: apiError(403, 'Invalid Token') } : {},
    { credentials: { type: 'federation', assertion: minted } },
  );
  expect(await api.jobs.delete('1').catch((error) => error.kind)).toBe(kind);
  expect(requests.map(isSignIn)).toEqual([true, false, true, false]);
});

it.each([
  [
    { type: 'federation', clientId: 'robot', audience: 'account-7' },
    'The service principal robot needs a federation policy',
    'account-7',
  ],
  [
    ENTRA,
    'The Entra application robot in the tenant contoso.example needs a federated credential',
    'api://AzureADTokenExchange',
  ],
])('says what must be trusted when %j is refused, without the JWT', async (credentials, remedy, audience) => {
  const error_description = `No match for ${jwt(audience)}.\r\nTrace ID: 1f\r\nTimestamp: 2026-01-01 00:00:00Z`;
  const { api, requests } = simulate(() => ({ status: 400, body: { error: 'invalid_grant', error_description } }), {
    credentials: { ...credentials, assertion: minted },
  });
  expect(await failure(api.jobs.create({}))).toMatchObject({
    kind: 'unauthenticated',
    mayHaveActed: false,
    message: `No match for [redacted]. ${remedy} with issuer https://cluster.test, subject ${SUBJECT} and audience ${audience}`,
  });
  expect(requests).toHaveLength(1);
});

it('keeps an Entra secret out of an error that echoes it', async () => {
  const { api } = simulate(
    ({ body }) => ({ status: 401, body: { error: 'invalid_client', error_description: body } }),
    {
      credentials: { ...ENTRA, clientSecret: SECRET },
    },
  );
  const error = await failure(api.jobs.create({}));
  expect(error.message).toMatch(/\[redacted].*Check the tenant id/);
  expect(inspect(error)).not.toMatch(/8d2|f0a|b9e/);
});

it('names the authority, not the workspace, when it cannot be reached', async () => {
  const adapter = () => Promise.reject(Object.assign(new Error(), { code: 'ECONNREFUSED' }));
  const { api } = connect({
    adapter,
    credentials: { ...ENTRA, clientSecret: SECRET, authorityHost: 'authority.test' },
  });
  expect(await failure(api.jobs.create({}))).toMatchObject({
    kind: 'unavailable',
    message: 'could not connect to https://authority.test (ECONNREFUSED)',
  });
});

it.each([
  ['a missing file', { file: join(directory, 'absent') }, /no identity token.*ENOENT.*absent/],
  [
    'a failure to mint',
    { mint: () => Promise.reject(new Error('no such ServiceAccount')) },
    /: no such ServiceAccount$/,
  ],
  ['something other than a JWT', { value: 'hunter2' }, /^The identity token is not a JWT$/],
])('sends nothing, given %s', async (_name, assertion, message) => {
  const { api, requests } = simulate(() => issued, { credentials: { type: 'federation', assertion } });
  expect(await failure(api.jobs.create({}))).toMatchObject({
    kind: 'unauthenticated',
    mayHaveActed: false,
    message: expect.stringMatching(message),
  });
  expect(requests).toEqual([]);
});
