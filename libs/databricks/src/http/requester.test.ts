import { sleep } from '@brickyard/clock';
import fc from 'fast-check';
import { MAX_ATTEMPTS, MAX_REQUEST_BYTES, REQUEST_DEADLINE_MS } from '..';
import { apiError, connect, failure, OAUTH, simulate, workspace } from '../testing/harness';

const SUCCESS = { body: { job_id: 1, run_id: 2, cluster_id: 'c' } };
const networkError = (code) => () => Promise.reject(Object.assign(new Error(code), { code }));

const UNSAFE = {
  'jobs/create': (api) => api.jobs.create({}),
  'clusters/create': (api) => api.clusters.create({}),
  'clusters/edit': (api) => api.clusters.edit('c', {}),
  'secrets/scopes/create': (api) => api.secrets.createScope('s', {}),
};
const AFTER_ACTING = {
  '500': () => ({ status: 500, body: apiError('INTERNAL_ERROR') }),
  '502': () => ({ status: 502, body: '<h1>Bad gateway</h1>' }),
  '503 with Retry-After': () => ({
    status: 503,
    headers: { 'Retry-After': '1' },
    body: apiError('TEMPORARILY_UNAVAILABLE'),
  }),
  '504': () => ({ status: 504, body: '' }),
  'a rate limit sent as 500': () => ({ status: 500, body: apiError('REQUEST_LIMIT_EXCEEDED') }),
  'a passing fault sent as 400': () => ({ status: 400, body: apiError('BAD_REQUEST', 'deadline exceeded') }),
  'a redirect': () => ({ status: 303 }),
  'half a reply': () => ({ body: '{"job_id":1' }),
  'a reset': networkError('ECONNRESET'),
  silence: () => new Promise(() => undefined),
};
const BEFORE_ACTING = { '429': () => ({ status: 429 }), 'a refused connection': networkError('ECONNREFUSED') };

async function run(call, answers, options = {}) {
  const queue = [...answers];
  const { api, clock, requests } = simulate(
    (request, clock) =>
      request.path === '/oidc/v1/token'
        ? { body: { access_token: 'issued', expires_in: 3600 } }
        : (queue.shift()?.(clock) ?? SUCCESS),
    options,
  );
  const [result] = await Promise.all([call(api).catch((error) => error), clock.advance(4 * REQUEST_DEADLINE_MS)]);
  return { result, requests: requests.filter(({ path }) => path.startsWith('/api/')) };
}

describe.each(Object.entries(UNSAFE))('%s', (operation, call) => {
  it.each(Object.entries(AFTER_ACTING))('is not repeated after %s', async (_name, fault) => {
    const { result, requests } = await run(call, [fault]);
    expect(result).toMatchObject({ operation, mayHaveActed: true });
    expect(requests).toHaveLength(1);
  });

  it.each(Object.entries(BEFORE_ACTING))('is repeated after %s', async (_name, fault) => {
    const { result, requests } = await run(call, [fault, fault, fault]);
    expect(result).toMatchObject({ operation, mayHaveActed: false });
    expect(requests).toHaveLength(MAX_ATTEMPTS);
  });
});

it('acts at most once under any run of faults, and says when it may have', async () => {
  const harmless: any[] = [...Object.values(BEFORE_ACTING), () => ({ status: 401 })];
  const fault = fc.oneof(fc.constantFrom(...harmless), fc.constantFrom<any>(...Object.values(AFTER_ACTING)));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.values(UNSAFE)),
      fc.array(fault, { maxLength: 5 }),
      async (call, faults) => {
        const { result, requests } = await run(call, faults, { credentials: OAUTH });
        const acted = requests.filter((_request, index) => !harmless.includes(faults[index])).length;
        expect(acted).toBe(result instanceof Error && !(result as any).mayHaveActed ? 0 : 1);
      },
    ),
    { seed: 4, numRuns: 200 },
  );
});

it.each([
  ['jobs/create', (api) => api.jobs.create({})],
  ['clusters/create', (api) => api.clusters.create({})],
  ['jobs/runs/submit', (api) => api.runs.submit({}, 't')],
])('takes a 200 with no id from %s as a failure that may have acted', async (operation, call) => {
  const { result } = await run(
    call,
    Array(3).fill(() => ({ body: {} })),
  );
  expect(result).toMatchObject({
    operation,
    kind: 'unavailable',
    mayHaveActed: true,
    message: expect.stringMatching(/no valid \w+_id/),
  });
});

it.each([
  ['run-now', (api) => api.runs.runNow({ job_id: '1', idempotency_token: 'theirs' }, 'ours')],
  ['runs/submit', (api) => api.runs.submit({ idempotency_token: 'theirs' }, 'ours')],
])('repeats %s under the same token', async (path, call) => {
  const post = () => workspace().post(`/api/2.2/jobs/${path}`, (body) => body.idempotency_token === 'ours');
  post().reply(503);
  post().replyWithError(Object.assign(new Error('reset'), { code: 'ECONNRESET' }));
  post().reply(200, { run_id: 2 });
  expect(await call(connect().api)).toBe('2');
});

it('remembers that an earlier attempt may have acted', async () => {
  const { result } = await run(
    (api) => api.clusters.start('c'),
    [AFTER_ACTING['a reset'], () => ({ status: 400, body: apiError('INVALID_STATE') })],
  );
  expect(result).toMatchObject({ kind: 'invalidState', mayHaveActed: true });
});

it('waits out a short Retry-After', async () => {
  const { result, requests } = await run(UNSAFE['jobs/create'], [
    () => ({ status: 429, headers: { 'Retry-After': '2' } }),
  ]);
  expect(result).toBe('1');
  expect(requests.map(({ at }) => at)).toEqual([0, 2000]);
});

it.each([
  ['a long Retry-After', () => ({ status: 503, headers: { 'Retry-After': '30' } }), { retryAfterMs: 30_000 }],
  ['a slow failure', (clock) => sleep(clock, 10_000).then(() => ({ status: 504 })), { status: 504 }],
  ['a refusal', () => ({ status: 400, body: apiError('BAD_REQUEST') }), { kind: 'rejected' }],
])('leaves %s to the caller', async (_name, fault, expected) => {
  const { result, requests } = await run((api) => api.jobs.delete('1'), [fault]);
  expect(result).toMatchObject(expected);
  expect(requests).toHaveLength(1);
});

it('sends a body of the largest size, and none that has more bytes', async () => {
  const { api, requests } = simulate(() => SUCCESS);
  const name = 'x'.repeat(MAX_REQUEST_BYTES - '{"name":""}'.length - 1);
  await api.jobs.create({ name: `${name}e` });
  expect(await failure(api.jobs.create({ name: `${name}é` }))).toMatchObject({
    kind: 'rejected',
    mayHaveActed: false,
    message: expect.stringContaining(`at most ${MAX_REQUEST_BYTES}`),
  });
  expect(requests).toHaveLength(1);
});
