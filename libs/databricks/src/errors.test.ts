import { inspect } from 'node:util';
import fc from 'fast-check';
import nock from 'nock';
import pino from 'pino';
import { MAX_MESSAGE_LENGTH } from '.';
import { alwaysReply, apiError, connect, failure, OAUTH, simulate, TOKEN, workspace } from './testing/harness';

const VALUE = 'correct "horse"\nbattery staple';
const put = (api, value = VALUE) => failure(api.secrets.put('scope', 'key', Buffer.from(value)));

function expectNoSecretIn(error, ...more) {
  let logged = '';
  pino({}, { write: (line) => (logged += line) }).error({ err: error, copy: error });
  const printed = logged + inspect(error, { depth: Infinity, showHidden: true });
  expect(logged).toContain(error.operation);
  expect(error.cause).toBeUndefined();
  for (const secret of [TOKEN, OAUTH.clientSecret, 'horse', 'battery', btoa(VALUE), ...more])
    expect(printed).not.toContain(secret);
}

it.each([
  ['notFound', 404, 'RESOURCE_DOES_NOT_EXIST'],
  ['alreadyExists', 409, 'RESOURCE_ALREADY_EXISTS'],
  ['invalidState', 400, 'INVALID_STATE'],
  ['rejected', 400, 'MALFORMED_REQUEST'],
  ['forbidden', 403, 'PERMISSION_DENIED'],
  ['unauthenticated', 401, 'UNAUTHENTICATED'],
  ['quota', 400, 'RESOURCE_LIMIT_EXCEEDED'],
  ['throttled', 429, 'REQUEST_LIMIT_EXCEEDED'],
  ['unavailable', 500, 'INTERNAL_ERROR'],
])('%s holds no secret, though the server echoes the request', async (kind, status, code) => {
  workspace()
    .persist()
    .post('/api/2.0/secrets/put')
    .reply(status, function (_uri, body) {
      return apiError(
        code,
        `Cannot take ${this.req.headers.authorization} ${JSON.stringify(body)} ${VALUE} ${btoa(VALUE)}`,
      );
    });
  const error = await put(connect().api);
  expect(error).toMatchObject({ kind, message: expect.stringContaining('Cannot take Bearer [redacted]') });
  expectNoSecretIn(error);
});

it('keeps nothing of a network error', async () => {
  workspace()
    .post('/api/2.0/secrets/put')
    .times(3)
    .replyWithError(new Error(`${TOKEN} ${VALUE}`));
  expectNoSecretIn(await put(connect().api));
});

it.each([200, 400, 502])('keeps nothing of an unrecognised body with status %d', async (status) => {
  alwaysReply(status, `<pre>internal-detail ${TOKEN}</pre>`);
  expectNoSecretIn(await put(connect().api), 'internal-detail');
});

it('keeps the client secret out of a failed sign-in', async () => {
  const basic = btoa(`robot:${OAUTH.clientSecret}`);
  workspace()
    .post('/oidc/v1/token')
    .reply(401, { error: 'invalid_client', error_description: `${basic} is ${OAUTH.clientSecret}` });
  const error = await put(connect({ credentials: OAUTH }).api);
  expect(error.message).toMatch(/^\[redacted] is \[redacted]\. Check the client id/);
  expectNoSecretIn(error, basic);
});

it('keeps an issued token out of an error', async () => {
  workspace().post('/oidc/v1/token').reply(200, { access_token: 'issued-5d1c9e', expires_in: 3600 });
  alwaysReply(400, apiError('BAD_REQUEST', 'issued-5d1c9e'));
  expectNoSecretIn(await put(connect({ credentials: OAUTH }).api), 'issued-5d1c9e');
  expect(nock.isDone()).toBe(true);
});

it('hides any long part of a value, wherever the message is cut', async () => {
  const value = fc.stringMatching(/^[0-9]{30,60}$/);
  await fc.assert(
    fc.asyncProperty(value, fc.nat(20), fc.integer({ min: 0, max: 70 }), async (secret, from, room) => {
      const message = `${'x'.repeat(MAX_MESSAGE_LENGTH - room)}${secret.slice(from)}`;
      const { api } = simulate(() => ({ status: 400, body: apiError('BAD_REQUEST', message) }));
      const error = await put(api, secret);
      expect(error.message).not.toMatch(/\d/);
      expect(error.message.length).toBeLessThanOrEqual(MAX_MESSAGE_LENGTH);
    }),
    { seed: 3, numRuns: 100 },
  );
});

it('makes a message one plain line', async () => {
  alwaysReply(400, apiError('BAD_REQUEST', 'one\r\ntwo\u001b[2J\u202ethree\n'));
  expect((await put(connect().api)).message).toBe('one two [2J three');
});

it('shows no credential when the client itself is printed', () => {
  const printed = inspect([connect(), connect({ credentials: OAUTH })], { depth: 6, showHidden: true });
  expect(printed).toContain('workspace.test');
  expect(printed).not.toMatch(new RegExp(`${TOKEN}|${OAUTH.clientSecret}`));
});
