import assert from 'node:assert/strict';
import { systemClock, VirtualClock } from '@brickyard/clock';
import { DatabricksError, type RequestRecord, WorkspaceClient } from '@brickyard/databricks';
import { FakeWorkspace, type LoggedRequest } from '@brickyard/fake-databricks';
import { parse } from 'lossless-json';
import type { Difference, EndpointCase, Scene, Sent } from './case';
import type { Sdk } from './sdk';
import { type AuthType, SIGN_INS, type SignIn } from './sign-in';

const NO_DISCOVERY: Difference = {
  what: 'No request for a .well-known document with a token or through Entra',
  why: 'we need only the token endpoint from it, which neither uses',
  rewrite: (requests) => requests.filter(({ route }) => !route.includes('/.well-known/')),
};

export const differencesOf = (scene: Scene, auth: AuthType): Difference[] => [
  ...(auth === 'pat' || auth === 'entra' ? [NO_DISCOVERY] : []),
  ...(scene.differences ?? []),
];

/** Numbers keep their digits, and stay distinct from strings. */
function bodyOf({ headers, rawBody }: LoggedRequest): unknown {
  if (headers['content-type'] === 'application/octet-stream') return rawBody;
  const isForm = headers['content-type'] === 'application/x-www-form-urlencoded';
  return rawBody && (isForm ? Object.fromEntries(new URLSearchParams(rawBody)) : parse(rawBody));
}

function asSent(request: LoggedRequest): Sent {
  const { route, target, query, headers } = request;
  return { route, target, query, body: bodyOf(request), authorization: headers.authorization };
}

/** The seed and the still clock give both sides the same ids and tokens. */
async function onFreshWorkspace<T>(scene: Scene, auth: AuthType, act: (stage) => Promise<T>) {
  const clock = new VirtualClock();
  const workspace = new FakeWorkspace({ clock, seed: 1 });
  const given = await scene.given?.(workspace, clock);
  const listener = await workspace.listen();
  try {
    const signIn: SignIn = SIGN_INS[auth](workspace, !scene.wrongCredential, listener.url);
    // Only a workspace's own host tells the SDK its id.
    if (workspace.switches.unifiedHost) signIn.config = { ...signIn.config, workspace_id: workspace.workspaceId };
    const outcome = await act({ origin: listener.url, workspaceId: workspace.workspaceId, signIn, given });
    const files = workspace.files().map(({ path, bytes }) => ({ path, bytes }));
    return { ...outcome, given, files, requests: workspace.requests.all().map(asSent) };
  } finally {
    await listener.close();
  }
}

/** Cuts `whole` down to the fields that `part` has. */
function narrowed(whole: any, part: any): unknown {
  if (Array.isArray(whole) && Array.isArray(part)) return whole.map((item, index) => narrowed(item, part[index]));
  if (!whole || !part || typeof whole !== 'object' || typeof part !== 'object') return whole;
  return Object.fromEntries(Object.keys(part).map((key) => [key, narrowed(whole[key], part[key])]));
}

/**
 * Throws at the first disagreement between the SDK and the fake, or between the SDK and our client.
 * Gives the client's endpoints that had a success from the case's route.
 */
export async function hear(sdk: Sdk, endpoint: EndpointCase, scene: Scene, auth: AuthType): Promise<string[]> {
  const { route, model, undocumented = [] } = endpoint;
  const theirs = await onFreshWorkspace(scene, auth, ({ origin, signIn, given }) => {
    const config = { ...signIn.config, host: origin };
    const [method, args = {}] = scene.sdk(given);
    return sdk.perform({ config, variables: signIn.variables, method, arguments: args, route, model });
  });
  const records: RequestRecord[] = [];
  const ours = await onFreshWorkspace(scene, auth, async ({ origin, workspaceId, signIn: { credentials }, given }) => {
    const onRequest = (record) => records.push(record);
    const options = { clock: systemClock, rateLimitScale: Infinity, version: '0.0.0', onRequest };
    const client = new WorkspaceClient({ host: { origin, workspaceId }, credentials }, options);
    try {
      const api = client.session({ signal: new AbortController().signal, priority: 'high' });
      return { value: await scene.client(api, given), error: undefined };
    } catch (error) {
      if (!(error instanceof DatabricksError)) throw error;
      return { value: undefined, error: error.kind };
    } finally {
      client.close();
    }
  });

  const misfits = theirs.misfits.filter((text) => !undocumented.some((name) => text.endsWith(`.${name} is unknown`)));
  assert.deepEqual({ misfits }, { misfits: [] });
  const [sdkError, clientError] = scene.fails ?? [];
  assert.deepEqual(
    { sdk: theirs.error, client: ours.error },
    { sdk: sdkError, client: clientError === 'absorbed' ? undefined : clientError },
  );
  const meaning = scene.means?.(theirs.value, theirs.given);
  assert.deepEqual(narrowed(ours.value, meaning), meaning);

  let expected = theirs.requests;
  for (const difference of differencesOf(scene, auth)) {
    const rewritten = difference.rewrite(expected);
    assert.notDeepEqual(rewritten, expected, `This is no longer a difference: ${difference.what}`);
    expected = rewritten;
  }
  assert.deepEqual(ours.requests, expected);
  assert.deepEqual(ours.files, theirs.files);
  assert(
    expected.some((request) => request.route === route),
    `The scene never calls ${route}`,
  );
  // A scene makes one request at a time, so the two logs are in step.
  return records
    .filter(({ status = Infinity }, index) => status < 300 && ours.requests[index]?.route === route)
    .map(({ objectType, action }) => `${objectType}/${action}`);
}
