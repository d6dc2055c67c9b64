import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { connect, failure, serve, TOKEN } from '../testing/harness';
import { proxyFor } from './proxy';

const PASSWORD = 'p@ss/w0rd:é';
const LOGIN = `me:${encodeURIComponent(PASSWORD)}`;

const directory = mkdtempSync(join(tmpdir(), 'brickyard-'));
afterAll(() => rmSync(directory, { recursive: true }));

/** Self-signed, so it is its own private CA. */
function certificateFor(name, altName) {
  const [key, cert] = [join(directory, `${name}.key`), join(directory, `${name}.crt`)];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2'.split(' ');
  const names = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=${altName}`];
  execFileSync('openssl', [...request, ...names, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}
const workspaceTls = certificateFor('workspace', 'DNS:workspace.test,DNS:authority.test');

async function secureWorkspace() {
  const seen: string[] = [];
  const { server } = await serve((request, response) => {
    seen.push(
      `${request.socket.servername} ${request.headers.authorization} ${request.headers['proxy-authorization']}`,
    );
    response.end(JSON.stringify({ job_id: 7, access_token: 'issued-by-entra', expires_in: 3600 }));
  }, https.createServer(workspaceTls));
  return { seen, port: server.address().port };
}

/** Takes every name to mean the given port on loopback. */
async function proxyTo(port, server: any = http.createServer()) {
  const proxy = { targets: [] as string[], carried: '' };
  server.on('connect', (request, client) => {
    proxy.targets.push(request.url);
    proxy.carried += request.rawHeaders.join('\n');
    client.on('error', () => client.destroy());
    if (request.headers['proxy-authorization'] !== `Basic ${Buffer.from(`me:${PASSWORD}`).toString('base64')}`) {
      return void client.end('HTTP/1.1 407 Who are you\r\n\r\n');
    }
    if (request.url.startsWith('banned.')) return void client.end('HTTP/1.1 403 No\r\n\r\n');
    const upstream = net.connect(port, '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.on('data', (bytes) => (proxy.carried += bytes.toString('latin1')));
      client.pipe(upstream).pipe(client);
    });
    upstream.on('error', () => client.destroy());
    client.on('close', () => upstream.destroy());
  });
  const { close } = await serve(() => undefined, server);
  return Object.assign(proxy, { close, address: `127.0.0.1:${server.address().port}` });
}

it('keeps one tunnel open to each host of a private CA, and shows the proxy no credential of ours', async () => {
  const { seen, port } = await secureWorkspace();
  const proxyTls = certificateFor('proxy', 'IP:127.0.0.1');
  const [plain, secure, misdirected] = [
    await proxyTo(port),
    await proxyTo(port, https.createServer(proxyTls)),
    await proxyTo(port),
  ];
  const authorities = join(directory, 'ca.pem');
  writeFileSync(authorities, Buffer.concat([workspaceTls.cert, proxyTls.cert]));
  const entra = {
    ARM_TENANT_ID: 't',
    ARM_CLIENT_ID: 'c',
    ARM_CLIENT_SECRET: TOKEN,
    AZURE_AUTHORITY_HOST: 'authority.test',
  };
  const clients = [
    { DATABRICKS_HOST: 'workspace.test', DATABRICKS_TOKEN: TOKEN, HTTPS_PROXY: `${LOGIN}@${plain.address}` },
    { DATABRICKS_HOST: 'workspace.test:8443', ...entra, https_proxy: `https://${LOGIN}@${secure.address}` },
    { DATABRICKS_HOST: 'other.test', DATABRICKS_TOKEN: TOKEN, HTTPS_PROXY: `http://${LOGIN}@${misdirected.address}` },
  ];

  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', join(__dirname, '../testing/proxy-client.ts'), JSON.stringify(clients)],
    { cwd: __dirname, env: { PATH: process.env.PATH, NODE_EXTRA_CA_CERTS: authorities } },
  );

  expect(JSON.parse(stdout)).toEqual([
    ['7', '7'],
    ['7', '7'],
    'could not connect to the workspace (ERR_TLS_CERT_ALTNAME_INVALID)',
  ]);
  expect(plain.targets).toEqual(['workspace.test:443']);
  expect(secure.targets).toEqual(['authority.test:443', 'workspace.test:8443']);
  expect(seen.sort()).toEqual([
    'authority.test undefined undefined',
    ...Array(2).fill(`workspace.test Bearer ${TOKEN} undefined`),
    ...Array(2).fill('workspace.test Bearer issued-by-entra undefined'),
  ]);
  expect(plain.carried + secure.carried + misdirected.carried).not.toMatch(
    new RegExp(`${TOKEN}|issued-by-entra|jobs/create`),
  );
});

it('knows that nothing was created when the tunnel does not open, and says why without the password', async () => {
  const { seen, port } = await secureWorkspace();
  const { address, close } = await proxyTo(port);
  const expectFailure = async (HTTPS_PROXY, cause, origin?) => {
    const error = await failure(connect({ origin, network: { HTTPS_PROXY } }).api.jobs.create({}));
    expect(error).toMatchObject({ kind: 'unavailable', mayHaveActed: false, message: expect.stringContaining(cause) });
    expect(inspect(error)).not.toMatch(/w0rd|hunter2/);
  };
  const proxy = `the proxy http://${address}`;
  await expectFailure(`me:hunter2@${address}`, `${proxy} refused with HTTP 407; check the user name and password`);
  await expectFailure(`${LOGIN}@${address}`, `${proxy} refused with HTTP 403`, 'https://banned.test');
  await expectFailure(`${LOGIN}@${address}`, 'SELF_SIGNED_CERT');
  await expectFailure(`socks5://me:hunter2@${address}`, 'HTTPS_PROXY is not an address');
  await expectFailure(`http://${address}/hunter2@${address}`, 'HTTPS_PROXY is not an address');
  await close();
  await expectFailure(`${LOGIN}@${address}`, `${proxy} failed with ECONNREFUSED`);
  expect(seen).toEqual([]);
});

it('hangs up on a silent proxy once it is closed', async () => {
  const { origin, server } = await serve(() => undefined);
  const { client, session } = connect({ network: { HTTPS_PROXY: origin } });
  const controller = new AbortController();
  const call = session({ signal: controller.signal }).jobs.create({});
  const [, socket] = await once(server, 'connect');
  const ended = once(socket.resume(), 'end');
  controller.abort('stopping');
  client.close();
  await expect(call).rejects.toBe('stopping');
  await ended;
  socket.destroy();
});

it.each([
  ['https://a.corp.test', 'other.test, .corp.test', false],
  ['https://a.corp.test', 'CORP.test:443', false],
  ['https://a.corp.test', '*.corp.test', false],
  ['https://a.corp.test', '*', false],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://localhost', '', false],
  ['https://a.corp.test', '', true],
  ['https://a.corp.test', 'orp.test,corp.test:8443,192.0.2.0/24,', true],
  ['https://192.0.2.7', '192.0.3.0/24,2.7', true],
])('decides on a proxy for %s, given NO_PROXY=%s', (url, exceptions, proxied) => {
  for (const name of ['NO_PROXY', 'no_proxy']) {
    expect(proxyFor(new URL(url), { HTTPS_PROXY: 'proxy.test:3128', [name]: exceptions })?.origin).toBe(
      proxied ? 'http://proxy.test:3128' : undefined,
    );
  }
});
