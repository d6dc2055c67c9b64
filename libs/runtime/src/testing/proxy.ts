import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'yaml';
import { onCleanup } from './cluster';

export function aDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'runtime-'));
  onCleanup(() => rmSync(directory, { recursive: true }));
  return directory;
}

/** A copy of the administrator's kubeconfig, after `edit` has changed its cluster or user. */
export function aKubeconfig(plane, edit) {
  const config = parse(readFileSync(plane.kubeconfig, 'utf8'));
  const { cluster } = config.clusters[0];
  cluster['certificate-authority'] &&= resolve(dirname(plane.kubeconfig), cluster['certificate-authority']);
  edit(cluster, config.users[0].user);
  const path = join(aDirectory(), 'kubeconfig');
  writeFileSync(path, JSON.stringify(config));
  return path;
}

/** A TCP proxy on loopback, in front of the API server. */
export async function aProxy(plane) {
  const sockets = new Set();
  const proxy = {
    connections: 0,
    refusing: false,
    kubeconfig: '',
    /** The open connections stay open, and carry nothing more. */
    silence: () => sockets.forEach((socket) => socket.unpipe()),
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  const server = createServer({ noDelay: true }, (client) => {
    proxy.connections += 1;
    if (proxy.refusing) return client.destroy();
    const upstream = connect({ host: '127.0.0.1', port: Number(new URL(plane.server).port), noDelay: true });
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => socket.destroy()));
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => {
    server.close();
    proxy.cut();
  });
  proxy.kubeconfig = aKubeconfig(plane, (cluster) => (cluster.server = `https://127.0.0.1:${server.address().port}`));
  return proxy;
}
