import { Gauge, Registry } from 'prom-client';
import { parseBindAddress, serveMetrics, serveProbes } from './servers';

const anyPort = { host: '127.0.0.1', port: 0 };
const get = ({ port }, path) => fetch(`http://127.0.0.1:${port}${path}`);

it.each([
  ['0', undefined],
  [':8080', { port: 8080 }],
  ['localhost:0', { host: 'localhost', port: 0 }],
  ['[::1]:81', { host: '::1', port: 81 }],
])('reads the address %s', (text, address) => {
  expect(parseBindAddress(text)).toEqual(address);
});

it.each(['', '8080', ':65536', ':http', '::1:80', 'http://localhost:80', ':80\n'])('refuses the address %j', (text) => {
  expect(() => parseBindAddress(text)).toThrow(`${JSON.stringify(text)} is not an address`);
});

it('answers each probe from the present state', async () => {
  const manager = { ready: false, healthy: true };
  const server = await serveProbes(anyPort, manager);
  const statuses = () =>
    Promise.all(['/healthz', '/readyz?verbose', '/'].map(async (path) => (await get(server, path)).status));

  expect(await statuses()).toEqual([200, 503, 404]);
  Object.assign(manager, { ready: true, healthy: false });
  expect(await statuses()).toEqual([503, 200, 404]);
  await server.close();
});

it('serves a registry, and names a port that is taken', async () => {
  const registry = new Registry();
  new Gauge({ name: 'bricks', help: 'Bricks.', registers: [registry] }).set(3);
  const server = await serveMetrics(anyPort, registry);

  expect(await (await get(server, '/metrics')).text()).toContain('\nbricks 3\n');
  await expect(serveMetrics({ ...anyPort, port: server.port }, registry)).rejects.toThrow(
    /^cannot serve metrics: .*already in use/,
  );
  await server.close();
});
