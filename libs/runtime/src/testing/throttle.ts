import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import { dirname, join } from 'node:path';
import { connect, onCleanup } from './cluster';
import { aKubeconfig } from './proxy';

/** A client whose requests pass through a server that can refuse them as an overloaded API server does. */
export async function aThrottledClient(plane) {
  const [cert, key] = ['crt', 'key'].map((ending) =>
    readFileSync(join(dirname(plane.kubeconfig), `apiserver.${ending}`)),
  );
  const throttle = {
    /** The answers to the next requests. */
    refusals: [] as { status: number; retryAfter?: string }[],
    requests: [] as { url: string; at: number }[],
  };
  const server = createServer({ cert, key }, (incoming, response) => {
    const { method, url = '', headers } = incoming;
    throttle.requests.push({ url, at: performance.now() });
    const refusal = throttle.refusals.shift();
    if (refusal) {
      const { status, retryAfter } = refusal;
      response.writeHead(status, retryAfter === undefined ? {} : { 'Retry-After': retryAfter });
      return void response.end('Too many requests, please try again later.\n');
    }
    const upstream = request(plane.server + url, { method, headers, ca: cert }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
    });
    response.on('close', () => upstream.destroy());
    incoming.pipe(upstream.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => server.close().closeAllConnections());
  const kube = connect(
    aKubeconfig(plane, (cluster) => (cluster.server = `https://127.0.0.1:${server.address().port}`)),
  );
  return { kube, throttle };
}
