import assert from 'node:assert/strict';
import { systemClock, VirtualClock } from '@brickyard/clock';
import { type Credentials, DatabricksError, WorkspaceClient } from '@brickyard/databricks';
import { FakeWorkspace, type LoggedRequest } from '@brickyard/fake-databricks';
import { parse } from 'lossless-json';
import type { Difference, EndpointCase, Scene, Sent } from './case';
import type { Sdk } from './sdk';

export const AUTH_TYPES = ['pat', 'oauth-m2m'] as const;
type AuthType = (typeof AUTH_TYPES)[number];

const NO_DISCOVERY: Difference = {
  what: 'No request for a .well-known document',
  why: 'such a document could send the client secret to another host, and the token path of a workspace is fixed',
  rewrite: (requests) => requests.filter(({ route }) => !route.includes('/.well-known/')),
};

export const differencesOf = (scene: Scene): Difference[] => [NO_DISCOVERY, ...(scene.differences ?? [])];

/** Numbers keep their digits, and stay distinct from strings. */
function asSent({ route, query, headers, rawBody }: LoggedRequest): Sent {
  const isForm = headers['content-type'] === 'application/x-www-form-urlencoded';
  const body = isForm ? Object.fromEntries(new URLSearchParams(rawBody)) : rawBody && parse(rawBody);
  return { route, query, body, authorization: headers.authorization };
}

/** The seed and the still clock give both sides the same ids and tokens. */
async function onFreshWorkspace<T>(scene: Scene, auth: AuthType, act: (stage) => Promise<T>) {
  const clock = new VirtualClock();
  const workspace = new FakeWorkspace({ clock, seed: 1 });
  const given = await scene.given?.(workspace, clock);
  const secret = (right: string) => (scene.wrongCredential ? 'wrong' : right);
  const { clientId, clientSecret } = workspace.oauthClient;
  const credentials: Credentials =
    auth === 'pat'
      ? { type: 'token', token: secret(workspace.token) }
      : { type: 'oauth', clientId, clientSecret: secret(clientSecret) };
  const listener = await workspace.listen();
  try {
    const outcome = await act({ origin: listener.url, workspaceId: workspace.workspaceId, credentials, given });
    return { ...outcome, given, requests: workspace.requests.all().map(asSent) };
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

/** Throws at the first disagreement between the SDK and the fake, or between the SDK and our client. */
export async function hear(sdk: Sdk, { route, model }: EndpointCase, scene: Scene, auth: AuthType): Promise<void> {
  const theirs = await onFreshWorkspace(scene, auth, ({ origin, credentials, given }) => {
    const { token, clientId, clientSecret } = credentials;
    const config = { host: origin, auth_type: auth, token, client_id: clientId, client_secret: clientSecret };
    const [method, args = {}] = scene.sdk(given);
    return sdk.perform({ config, method, arguments: args, path: route.replace(/^\w+ /, ''), model });
  });
  const ours = await onFreshWorkspace(scene, auth, async ({ origin, workspaceId, credentials, given }) => {
    const options = { clock: systemClock, rateLimitScale: Infinity, version: '0.0.0' };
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

  assert.deepEqual({ misfits: theirs.misfits }, { misfits: [] });
  const [sdkError, clientError] = scene.fails ?? [];
  assert.deepEqual(
    { sdk: theirs.error, client: ours.error },
    { sdk: sdkError, client: clientError === 'absorbed' ? undefined : clientError },
  );
  const meaning = scene.means?.(theirs.value, theirs.given);
  assert.deepEqual(narrowed(ours.value, meaning), meaning);

  let expected = theirs.requests;
  for (const difference of differencesOf(scene)) {
    const rewritten = difference.rewrite(expected);
    assert.notDeepEqual(rewritten, expected, `This is no longer a difference: ${difference.what}`);
    expected = rewritten;
  }
  assert.deepEqual(ours.requests, expected);
  assert(
    expected.some((request) => request.route === route),
    `The scene never calls ${route}`,
  );
}
