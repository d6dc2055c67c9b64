import { failure, HOST_METADATA, OAUTH, ORIGIN, simulate } from '../testing/harness';

const SERVER_METADATA = '/.well-known/oauth-authorization-server';
const ACCOUNT = `${ORIGIN}/oidc/accounts/acct-1`;
const UNIFIED = { body: { oidc_endpoint: `${ORIGIN}/oidc/accounts/{account_id}/`, account_id: 'acct-1' } };
const HOUR = 3_600_000;

function host(metadata, token_endpoint = `${ACCOUNT}/v1/token`) {
  const simulation = simulate(
    ({ path }) => {
      if (path === HOST_METADATA) return metadata();
      return {
        body: path.endsWith(SERVER_METADATA) ? { token_endpoint } : { access_token: 'issued', expires_in: 3600 },
      };
    },
    { withMetadata: true, credentials: OAUTH, workspaceId: '7' },
  );
  const signIns = () => simulation.requests.filter(({ headers }) => headers.authorization?.startsWith('Basic'));
  return { ...simulation, secretWentTo: () => signIns().map(({ url }) => url) };
}

it('asks a unified host once where to sign in, with no credential and no workspace id', async () => {
  const { api, clock, requests, secretWentTo } = host(() => UNIFIED);
  await api.jobs.delete('1');
  await clock.advance(HOUR);
  await api.jobs.delete('1');

  expect(secretWentTo()).toEqual([`${ACCOUNT}/v1/token`, `${ACCOUNT}/v1/token`]);
  const documents = requests.filter(({ method }) => method === 'GET');
  expect(documents.map(({ url }) => url)).toEqual([ORIGIN + HOST_METADATA, ACCOUNT + SERVER_METADATA]);
  expect(documents.flatMap(({ headers }) => Object.keys(headers))).toEqual([
    'accept',
    'user-agent',
    'accept',
    'user-agent',
  ]);
});

const ELSEWHERE = [
  'https://other.test/oidc',
  `${ORIGIN}.other.test/oidc`,
  `${ORIGIN}@other.test/oidc`,
  `${ORIGIN}:8443/oidc`,
  `${ORIGIN.replace('https', 'http')}/oidc`,
  `blob:${ORIGIN}/oidc`,
  '//other.test/oidc',
  'not an address',
];

it.each(ELSEWHERE)('sends nothing to %s, whichever document names it', async (address) => {
  for (const { api, requests, secretWentTo } of [
    host(() => ({ body: { oidc_endpoint: address } })),
    host(() => UNIFIED, address),
  ]) {
    await api.jobs.delete('1');
    expect(secretWentTo()).toEqual([`${ORIGIN}/oidc/v1/token`]);
    expect(requests.filter(({ url }) => !url.startsWith(`${ORIGIN}/`))).toEqual([]);
  }
});

it('does not take a path that begins with two slashes for a host', async () => {
  const { api, secretWentTo } = host(() => UNIFIED, `${ORIGIN}//other.test/token`);
  await api.jobs.delete('1');
  expect(secretWentTo()).toEqual([`${ORIGIN}//other.test/token`]);
});

it.each([
  { status: 404 },
  { status: 503 },
  { status: 302 },
  { body: '<html>' },
  { body: [] },
  { body: { oidc_endpoint: 1 } },
])("uses a workspace's own path while the host answers %j, and asks again at the next sign-in", async (reply) => {
  const replies = [reply, UNIFIED];
  const { api, clock, secretWentTo } = host(() => replies.shift());
  await api.jobs.delete('1');
  await clock.advance(HOUR);
  await api.jobs.delete('1');
  expect(secretWentTo()).toEqual([`${ORIGIN}/oidc/v1/token`, `${ACCOUNT}/v1/token`]);
});

it('creates nothing while the host cannot be reached', async () => {
  const { api, clock, secretWentTo } = host(() => Promise.reject(Object.assign(new Error(), { code: 'ECONNREFUSED' })));
  const [error] = await Promise.all([failure(api.jobs.create({})), clock.advance(HOUR)]);
  expect(error).toMatchObject({ kind: 'unavailable', mayHaveActed: false });
  expect(secretWentTo()).toEqual([]);
});
