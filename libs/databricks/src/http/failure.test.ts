import { alwaysReply, apiError, collect, connect, failure } from '../testing/harness';

const invalid = (message) => apiError('INVALID_PARAMETER_VALUE', message);
const missing = (message) => apiError('RESOURCE_DOES_NOT_EXIST', message);
const EXPIRED = apiError(
  'INVALID_STATE',
  'Cannot access cluster 01-ab that was terminated or unpinned more than 30 days ago.',
);

it.each([
  [400, invalid('Bad cron'), { kind: 'rejected', code: 'INVALID_PARAMETER_VALUE', message: 'Bad cron' }],
  [400, { message: 'No code' }, { kind: 'rejected', code: undefined, message: 'No code' }],
  [400, { error: 'Old style' }, { kind: 'rejected', message: 'Old style' }],
  [
    400,
    { detail: 'Bad filter', status: '400', scimType: 'invalidFilter' },
    { code: 'invalidFilter', message: 'Bad filter' },
  ],
  [400, 'INVALID_STATE: Not now', { kind: 'invalidState', code: 'INVALID_STATE', message: 'Not now' }],
  [403, apiError(403, 'Invalid Token'), { kind: 'unauthenticated', code: '403' }],
  [400, apiError('RESOURCE_ALREADY_EXISTS'), { kind: 'alreadyExists' }],
  [409, apiError('ABORTED'), { kind: 'unavailable' }],
  [400, invalid('Timed out after 30 s'), { kind: 'unavailable', mayHaveActed: true }],
  [400, apiError('INVALID_STATE', 'Creating jobs is exceeding rate limit'), { kind: 'quota', retryAfterMs: 300_000 }],
  [400, apiError('QUOTA_EXCEEDED'), { kind: 'quota', mayHaveActed: false }],
  [500, apiError('REQUEST_LIMIT_EXCEEDED'), { kind: 'throttled', mayHaveActed: true }],
  [429, '', { kind: 'throttled', retryAfterMs: 1000, mayHaveActed: false }],
  [
    429,
    {
      ...apiError('RESOURCE_EXHAUSTED'),
      details: [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retry_delay: '7.5s' }],
    },
    { retryAfterMs: 7500 },
  ],
  [404, missing('Job 9 does not exist.'), { kind: 'rejected' }],
  [400, '<pre>Nope</pre>', { kind: 'unavailable' }],
])('reads %d %j', async (status, body, expected) => {
  alwaysReply(status, body);
  expect(await failure(connect().api.jobs.create({}))).toMatchObject({ status, operation: 'jobs/create', ...expected });
});

it.each([
  ['30', 30_000],
  ['Thu, 01 Jan 2026 00:02:00 GMT', 120_000],
  ['999999999', 3_600_000],
  ['soon', 1000],
])('reads Retry-After: %s', async (header, retryAfterMs) => {
  alwaysReply(429, '', { 'Retry-After': header });
  expect(await failure(connect().api.jobs.get('1'))).toMatchObject({ kind: 'throttled', retryAfterMs });
});

describe('absence', () => {
  const gets = {
    job: (api) => api.jobs.get('12'),
    run: (api) => api.runs.get('12'),
    cluster: (api) => api.clusters.get('01-ab'),
    scope: (api) => api.secrets.list('payments'),
  };

  it.each([
    ['job', 400, invalid('Job 12 does not exist.')],
    ['job', 404, missing('Job 12 does not exist.')],
    ['job', 404, missing('Job not found')],
    ['run', 400, invalid('Run 12 does not exist.')],
    ['run', 400, invalid("Run: 12 in job: 34 doesn't exist")],
    ['cluster', 400, invalid('Cluster 01-ab does not exist')],
    ['cluster', 400, EXPIRED],
    ['scope', 404, missing('Scope payments does not exist!')],
  ])('of a %s is believed from %d %j', async (kind, status, body) => {
    alwaysReply(status, body);
    expect(await gets[kind](connect().api)).toBeUndefined();
  });

  it.each([
    ['job', 400, invalid('Job 123 does not exist.')],
    ['job', 404, missing('Job 112 does not exist.')],
    ['job', 404, missing('Workspace 12 does not exist.')],
    ['job', 400, invalid("Run: 5 in job: 12 doesn't exist")],
    ['job', 403, apiError('PERMISSION_DENIED', 'Job 12 does not exist, or you may not see it')],
    ['job', 500, apiError('INTERNAL_ERROR', 'Job 12 does not exist.')],
    ['run', 400, invalid('Job 12 does not exist.')],
    ['cluster', 400, invalid('Cluster 01-ab-2 does not exist')],
    ['cluster', 400, apiError('INVALID_STATE', 'Cluster 01-ab is in unexpected state Pending.')],
  ])('of a %s is not concluded from %d %j', async (kind, status, body) => {
    alwaysReply(status, body);
    expect((await failure(gets[kind](connect().api))).kind).not.toBe('notFound');
  });

  it.each([
    [404, '', {}],
    [404, '<h1>Not Found</h1>', {}],
    [404, { message: 'Not Found' }, {}],
    [404, apiError('ENDPOINT_NOT_FOUND', 'No API found'), {}],
    [403, '<h1>Blocked</h1>', {}],
    [302, '{}', { location: '/login.html' }],
    [200, '<!doctype html><title>Sign in</title>', {}],
    [200, '', {}],
    [200, '[]', {}],
    [200, apiError('INTERNAL_ERROR'), {}],
  ])('is never what %d %j means, and nor is an empty list', async (status, body, headers) => {
    const requests = alwaysReply(status, body, headers);
    const { api } = connect();
    const lists = [() => collect(api.jobs.list()), () => collect(api.clusters.list()), () => api.secrets.listScopes()];
    for (const read of [...Object.values(gets), ...lists]) {
      expect(await failure(read(api))).toMatchObject({ kind: 'unavailable', status, mayHaveActed: false });
    }
    expect(requests.filter(({ uri }) => uri.includes('login'))).toEqual([]);
  });

  it.each([
    ['Job 12', (api) => api.jobs.delete('12')],
    ['Job 12', (api) => api.runs.cancelAll('12')],
    ['Run 12', (api) => api.runs.cancel('12')],
    ['Cluster 01-ab', (api) => api.clusters.terminate('01-ab')],
    ['Cluster 01-ab', (api) => api.clusters.permanentDelete('01-ab')],
    ['Scope s', (api) => api.secrets.deleteScope('s')],
    ['Secret k', (api) => api.secrets.delete('s', 'k')],
    ['ACL', (api) => api.secrets.deleteAcl('s', 'p')],
  ])('of %s is success for a delete or cancel (%#)', async (subject, remove) => {
    alwaysReply(404, missing(`${subject} does not exist.`));
    await expect(remove(connect().api)).resolves.toBeUndefined();
  });

  it.each([
    ['notFound', invalid('Job 12 does not exist.'), (api) => api.jobs.reset('12', {})],
    ['rejected', invalid('Job 34 does not exist.'), (api) => api.jobs.reset('12', {})],
    ['notFound', invalid('Job 12 does not exist.'), (api) => api.runs.runNow({ job_id: '12' }, 't')],
    ['notFound', EXPIRED, (api) => api.libraries.status('01-ab')],
    ['rejected', missing('Cluster policy does not exist'), (api) => api.clusters.edit('01-ab', {})],
    ['notFound', missing('Scope s does not exist!'), (api) => api.secrets.putAcl('s', 'p', 'READ')],
    ['rejected', missing('User or Group p does not exist.'), (api) => api.secrets.putAcl('s', 'p', 'READ')],
  ])('is told from that of something referred to: %s for %j', async (kind, body, call) => {
    alwaysReply(400, body);
    expect((await failure(call(connect().api))).kind).toBe(kind);
  });
});

it('names private link as the cause of its redirect', async () => {
  alwaysReply(302, '', { location: '/login.html?error=private-link-validation-error' });
  expect((await failure(connect().api.jobs.get('1'))).message).toContain('private link');
});
