import { randomUUID } from 'node:crypto';
import { API_VERSION, type Resource } from '@brickyard/api';
import { type ControlPlane, sharedControlPlane } from '@brickyard/control-plane';

type Reply = Awaited<ReturnType<ControlPlane['request']>>;

/** Gives the calling test file a namespace of its own on the shared API server. */
export function useApiServer() {
  const namespace = `api-${randomUUID()}`;
  const created: string[] = [];
  let controlPlane: ControlPlane;
  let count = 0;

  beforeAll(async () => {
    controlPlane = await sharedControlPlane();
    expectAccepted(
      await controlPlane.request('POST', '/api/v1/namespaces', { body: { metadata: { name: namespace } } }),
    );
  });

  afterAll(async () => {
    for (const path of new Set(created)) await controlPlane.request('DELETE', path);
  });

  const manifest = (kind: Resource, spec: unknown, metadata: object = { name: `${namespace}-${++count}` }) => ({
    apiVersion: API_VERSION,
    kind: kind.kind,
    metadata,
    spec,
  });

  /** The reply to the create, with calls on the object that it made. */
  async function create(kind: Resource, spec: unknown, metadata?: object) {
    const collection = `/apis/${API_VERSION}/${kind.namespaced ? `namespaces/${namespace}/` : ''}${kind.plural}`;
    const reply = await controlPlane.request('POST', `${collection}?fieldValidation=Strict`, {
      body: manifest(kind, spec, metadata),
    });
    const name: string = reply.body.metadata?.name;
    const path = `${collection}/${name}`;
    if (reply.status < 300) created.push(kind.namespaced ? collection : path);
    const patch = (suffix: string, body: object) =>
      controlPlane.request('PATCH', `${path}${suffix}?fieldValidation=Strict`, { body });
    return {
      ...reply,
      name,
      get: () => controlPlane.request('GET', path),
      /** A merge patch: null removes a field. */
      edit: (change: object) => patch('', { spec: change }),
      annotate: (annotations: object) => patch('', { metadata: { annotations } }),
      setStatus: (status: object) => patch('/status', { status }),
      delete: () => controlPlane.request('DELETE', path),
    };
  }

  return {
    namespace,
    manifest,
    create,
    async given(kind: Resource, spec: unknown, metadata?: object) {
      const object = await create(kind, spec, metadata);
      expectAccepted(object);
      return object;
    },
    get: (path: string) => controlPlane.request('GET', path),
    post: (path: string, body: object) => controlPlane.request('POST', path, { body }),
    kubectl: (args: string[], input?: object) =>
      controlPlane.kubectl(['--namespace', namespace, ...args], { input: input && JSON.stringify(input) }),
  };
}

export function expectAccepted(reply: Reply) {
  expect(reply.status < 300 ? 'accepted' : reply.body.message).toBe('accepted');
}

export function expectRefused(reply: Reply, field: string, why: string) {
  expect(reply.status).toBe(422);
  expect(reply.body.details.causes).toContainEqual(
    expect.objectContaining({ field, message: expect.stringContaining(why) }),
  );
}
