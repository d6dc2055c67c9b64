/** A request by what it does, such as `jobs/reset`. */
export interface Operation {
  name: string;
  /** The id, where the path holds it. */
  target?: string;
  isWrite: boolean;
}

/** The APIs that tell their operations apart by method, and put the id in the path. */
const RESTFUL = /^(pipelines|sql\/warehouses|permissions\/jobs)(?:\/([^/]+))?(?:\/(\w+))?$|^(fs\/files)(\/.+)$/;
const VERBS = { GET: 'get', HEAD: 'stat', PUT: 'put', DELETE: 'delete' };

export function operationOf({ method, url }: { method: string; url: string }): Operation {
  const path = /^https:\/\/[^/]+([^?]*)/.exec(url)![1]!;
  const isWrite = !['GET', 'HEAD'].includes(method) && path.startsWith('/api/');
  const name = path.replace(/^\/api\/[\d.]+\//, '');
  const [, api, id, action, fileApi, file] = RESTFUL.exec(name) ?? [];
  if (!api && !fileApi) return { name, isWrite };
  const target = id ?? file;
  const verb = target === undefined ? (isWrite ? 'create' : 'list') : (action ?? VERBS[method]);
  return { name: `${api ?? fileApi}/${verb}`, target, isWrite };
}
