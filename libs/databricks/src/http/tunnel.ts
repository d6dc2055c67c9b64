import http from 'node:http';
import https from 'node:https';
import { isIP, isIPv6 } from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { errorCode, NoReply } from './exchange';
import type { Proxy } from './proxy';

/** Under the request's deadline, so that a silent proxy is known to have passed nothing on. */
const CONNECT_TIMEOUT_MS = 30_000;

/** A pool of TLS connections, each through a CONNECT tunnel. The proxy sees a host and a port, and nothing else. */
export class TunnelAgent extends https.Agent {
  readonly #proxy: Proxy;
  readonly #opening = new Set<http.ClientRequest>();

  constructor(proxy: Proxy, options: https.AgentOptions) {
    super(options);
    this.#proxy = proxy;
  }

  override createConnection(
    { host, port, servername }: https.RequestOptions,
    done: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    const name = String(host);
    const request = this.#connect(`${isIPv6(name) ? `[${name}]` : name}:${String(port)}`);
    const fail = (problem: string): void => {
      request.destroy();
      if (!this.#opening.delete(request)) return;
      (done as (error: Error) => void)(new NoReply('neverConnected', `the proxy ${this.#proxy.origin} ${problem}`));
    };
    this.#opening.add(request);
    request
      .on('timeout', () => fail(`did not answer within ${CONNECT_TIMEOUT_MS / 1000} s`))
      .on('error', (error) => fail(`failed with ${errorCode(error) ?? 'an error'}`))
      .on('connect', ({ statusCode = 0 }, socket) => {
        if (statusCode >= 200 && statusCode < 300) {
          this.#opening.delete(request);
          done(null, tls.connect({ socket: socket.setTimeout(0), host: name, servername }));
        } else {
          socket.destroy();
          const remedy = statusCode === 407 ? 'the user name and password in HTTPS_PROXY' : 'its rules, or NO_PROXY';
          fail(`refused with HTTP ${statusCode}; check ${remedy}`);
        }
      })
      .end();
    return undefined;
  }

  override destroy(): void {
    for (const request of this.#opening) request.destroy();
    super.destroy();
  }

  #connect(target: string): http.ClientRequest {
    const { origin, authorization } = this.#proxy;
    const url = new URL(origin);
    const proxyName = url.hostname.replace(/^\[|\]$/g, '');
    return (url.protocol === 'https:' ? https : http).request(url, {
      method: 'CONNECT',
      path: target,
      headers: {
        host: target,
        connection: 'keep-alive',
        ...(authorization ? { 'proxy-authorization': authorization } : {}),
      },
      // Node would check the proxy's certificate against the Host header.
      servername: isIP(proxyName) ? '' : proxyName,
      agent: false,
      timeout: CONNECT_TIMEOUT_MS,
    });
  }
}
