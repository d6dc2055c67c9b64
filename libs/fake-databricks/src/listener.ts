import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { apiError, type HttpReply, type HttpRequest } from './http';

export interface Listener {
  readonly url: string;
  readonly port: number;
  /** Cuts every connection, as an outage does. */
  close(): Promise<void>;
}

type Handle = (request: HttpRequest, closed: AbortSignal) => Promise<HttpReply | 'dropped'>;

export async function listen(handle: Handle, wantedPort: number): Promise<Listener> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const serve = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { method = 'GET', url = '/', headers } = request;
    const reply = await handle({ method, url, headers, body: await buffer(request) }, closing.signal).catch(
      (error: unknown) => apiError(500, 'FAKE_WORKSPACE_FAILED', String(error)).reply,
    );
    if (reply === 'dropped') response.destroy();
    else response.writeHead(reply.status, reply.headers).end(reply.body);
  };
  const server = createServer((request, response) => {
    serve(request, response).catch(() => response.destroy());
  });
  // Closing an idle connection races with its reuse, which would be a fault that no test asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(wantedPort, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const closed = new Promise((resolve) => server.once('close', resolve));
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    async close() {
      closing.abort();
      server.close();
      server.closeAllConnections();
      await closed;
    },
  };
}
