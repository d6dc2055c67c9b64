import { VirtualClock } from '@brickyard/clock';
import { FakeWorkspace } from '..';
import { parseJson, toJsonText } from '../json';

export const DAY = 86_400_000;

const VERSIONS = { jobs: '2.2', clusters: '2.1' };

export const aTask = (task_key, rest = {}) => ({ task_key, notebook_task: { notebook_path: '/Shared/a' }, ...rest });
export const after = (...keys) => ({ depends_on: keys.map((task_key) => ({ task_key })) });
export const aJob = (rest = {}) => ({ name: 'nightly', tasks: [aTask('main')], ...rest });
export const aCluster = (rest = {}) => ({ spark_version: '16.4', node_type_id: 'm5d.large', num_workers: 1, ...rest });
export const aPipeline = (rest = {}) => ({ name: 'bronze', libraries: [{ notebook: { path: '/Shared/a' } }], ...rest });
export const aWarehouse = (rest = {}) => ({ name: 'bi', cluster_size: 'Small', max_num_clusters: 1, ...rest });

/** A workspace in virtual time, and a bare client for it. Ids beyond 2^53 are bigints on this side. */
export function startWorkspace(options = {}) {
  const clock = new VirtualClock();
  const workspace = new FakeWorkspace({ clock, ...options });

  const send = async (method, url, headers, body?): Promise<any> => {
    const reply = await workspace.handle({ method, url, headers, body });
    if (reply === 'dropped') return { status: reply };
    const isJson = reply.headers['content-type'] === 'application/json' && reply.body !== '';
    return { ...reply, text: reply.body, body: isJson ? parseJson(reply.body as string) : undefined };
  };

  const as = (token, extraHeaders = {}) => {
    const headers = { Authorization: `Bearer ${token}`, ...extraHeaders };
    const urlOf = (path) => `https://workspace.test/api/${VERSIONS[path.split('/')[0]] ?? '2.0'}/${path}`;
    const get = (path, query = {}) => send('GET', `${urlOf(path)}?${new URLSearchParams(query)}`, headers);
    const post = (path, body) => send('POST', urlOf(path), headers, typeof body === 'string' ? body : toJsonText(body));
    const call = (method, path, body?) =>
      send(method, urlOf(path), headers, body === undefined || body instanceof Uint8Array ? body : toJsonText(body));
    const succeeded = async (pending) => {
      const { status, text, body } = await pending;
      if (status !== 200) throw new Error(`${status}: ${text}`);
      return body;
    };
    const read = (path, query?) => succeeded(get(path, query));
    const write = (path, body) => succeeded(post(path, body));
    return { get, post, call, read, write };
  };

  const requestToken = ({ clientId, clientSecret }, form = 'grant_type=client_credentials&scope=all-apis') =>
    send('POST', '/oidc/v1/token', { authorization: `Basic ${btoa(`${clientId}:${clientSecret}`)}` }, form);

  return { clock, workspace, send, as, requestToken, ...as(workspace.token) };
}

export function expectError(reply, status, code, message: string | RegExp = '') {
  expect(reply).toMatchObject({ status, body: { error_code: code } });
  expect(reply.body.message).toMatch(message);
}

export const expectInvalid = (reply, message) => expectError(reply, 400, 'INVALID_PARAMETER_VALUE', message);
