import { VirtualClock } from '@brickyard/clock';
import { FakeWorkspace } from '.';
import { aCluster, aJob, expectError, startWorkspace } from './testing/start-workspace';

const CREATE = 'POST /api/2.2/jobs/create';

function idsOf(options) {
  const workspace = new FakeWorkspace({ clock: new VirtualClock(), ...options });
  return [
    workspace.workspaceId,
    workspace.token,
    workspace.ui.createJob(aJob()),
    workspace.ui.createCluster(aCluster()),
  ];
}

it('has the same ids for the same seed, and others by default', () => {
  expect(idsOf({ seed: 7 })).toEqual(idsOf({ seed: 7 }));
  expect(new Set([...idsOf({}), ...idsOf({})]).size).toBe(8);
});

it('hands out copies of its state', () => {
  const { workspace } = startWorkspace();
  const id = workspace.ui.createJob(aJob({ tags: { owner: 'us' } }));
  (workspace.job(id)!.settings as any).tags.owner = 'them';
  const clone = workspace.job(workspace.ui.cloneJob(id))!;
  expect(clone.settings.tags).toEqual({ owner: 'us' });
  expect(clone.creator).not.toBe(workspace.principal);
});

it('logs each request as it was sent', async () => {
  const { post, get, requestToken, workspace } = startWorkspace();
  await post('jobs/create', '{"name":"a","novel":9007199254740993}');
  await get('clusters/list', 'state=A&state=B&size=1');
  await requestToken(workspace.oauthClient);
  expectError(await get('jobs/nothing'), 404, 'ENDPOINT_NOT_FOUND');

  const { requests, principal } = workspace;
  expect(requests.writes()).toMatchObject([{ route: CREATE, body: { name: 'a', novel: '9007199254740993' } }]);
  expect(requests.last('GET /api/2.1/clusters/list')!.query).toEqual({ state: ['A', 'B'], size: '1' });
  expect([requests.count({ principal }), requests.count({ status: 404 })]).toEqual([4, 1]);
});

it('refuses a body of over 10 MB', async () => {
  const { post } = startWorkspace();
  expect((await post('jobs/create', { novel: 'x'.repeat(10 * 1024 * 1024) })).status).toBe(413);
});

describe('over HTTP', () => {
  let workspace, listener;
  const createJob = () =>
    fetch(`${listener.url}/api/2.2/jobs/create`, {
      method: 'POST',
      headers: { authorization: `Bearer ${workspace.token}`, connection: 'close' },
      body: JSON.stringify(aJob({ name: 'café' })),
    });

  beforeEach(async () => {
    workspace = new FakeWorkspace();
    listener = await workspace.listen();
  });
  afterEach(() => listener.close());

  it('cuts the connection when a reply is lost', async () => {
    workspace.loseNextReply(CREATE);
    await expect(createJob()).rejects.toThrow('fetch failed');
    expect(workspace.jobs()).toMatchObject([{ settings: { name: 'café' } }]);
  });

  it('closes under a held request, which then has no effect, and listens again on the same port', async () => {
    const hold = workspace.faults.hold(CREATE);
    const outcome = createJob().catch(() => 'cut');
    await hold.reached;
    await listener.close();
    hold.release();
    expect(await outcome).toBe('cut');

    listener = await workspace.listen(listener.port);
    const body = await (await createJob()).text();
    expect(workspace.jobIds().map((id) => `{"job_id":${id}}`)).toEqual([body]);
  });
});
