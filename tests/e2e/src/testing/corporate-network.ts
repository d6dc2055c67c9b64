import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import type { FakeWorkspace } from '@brickyard/fake-databricks';

const DIRECT = 'direct.corp.test';

/** The manager knows one name, which is on loopback, so it asks no resolver and reaches the others by proxy alone. */
const RESOLVER = `import dns from 'node:dns';
const { lookup } = dns;
dns.lookup = (name, options, done = options) =>
  ['${DIRECT}', '127.0.0.1'].includes(name) ? lookup('127.0.0.1', options, done) : done(new Error('unknown name'));`;

/** Fake workspaces under names in corp.test, behind a private CA, and a CONNECT proxy that leads only to them. */
export async function corporateNetwork(directory: string, workspaces: Record<string, FakeWorkspace>) {
  const [key, cert] = [join(directory, 'tls.key'), join(directory, 'ca.pem')];
  await promisify(execFile)('openssl', [
    ...'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=corp -addext subjectAltName=DNS:*.corp.test'.split(' '),
    ...['-keyout', key, '-out', cert],
  ]);

  const sockets = new Set<Socket>();
  const listen = async (server: http.Server) => {
    server.on('connection', (socket) => sockets.add(socket));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  };

  const tls = { key: await readFile(key), cert: await readFile(cert), keepAliveTimeout: 0 };
  const front = https.createServer(tls, async (request, response) => {
    const { method = '', url = '', headers } = request;
    const workspace = workspaces[headers.host!.split('.')[0]!];
    const body = await buffer(request).catch(() => undefined);
    const reply = workspace && body ? await workspace.handle({ method, url, headers, body }) : 'dropped';
    if (reply === 'dropped') response.destroy();
    else response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  const port = await listen(front);

  const tunnels = new Set<string>();
  const proxy = http.createServer().on('connect', (request, client) => {
    tunnels.add(request.url!);
    const upstream = connect(port, '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    upstream.on('error', () => client.destroy());
    client.on('error', () => undefined).on('close', () => upstream.destroy());
  });

  return {
    /** The one host that NO_PROXY names. */
    direct: `${DIRECT}:${port}`,
    tunnels,
    env: {
      HTTPS_PROXY: `http://127.0.0.1:${await listen(proxy)}`,
      NO_PROXY: DIRECT,
      NODE_EXTRA_CA_CERTS: cert,
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(RESOLVER)}`,
    },
    close() {
      for (const server of [front, proxy]) server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
