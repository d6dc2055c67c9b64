import { BlockList, isIPv4 } from 'node:net';
import { unescape } from 'node:querystring';
import { isInDomain, isLoopback } from '../host';
import { NoReply } from './exchange';

export type NetworkVariables = Readonly<Record<string, string | undefined>>;

export interface Proxy {
  /** Without the user name and password, so it can be shown. */
  readonly origin: string;
  readonly authorization?: string;
}

/** HTTP_PROXY has no part: it is for plain http, which we speak to loopback only, and loopback is never proxied. */
export function proxyFor(url: URL, variables: NetworkVariables): Proxy | undefined {
  const read = (name: string): string => variables[name]?.trim() || variables[name.toLowerCase()]?.trim() || '';
  const exceptions = read('NO_PROXY').split(/[\s,]+/);
  if (!read('HTTPS_PROXY') || isLoopback(url) || exceptions.some((entry) => covers(entry, url))) return undefined;
  return parseProxy(read('HTTPS_PROXY'));
}

/** An entry is `*`, a domain or an address with or without a port, or a range of IPv4 addresses. */
function covers(entry: string, { hostname, port }: URL): boolean {
  const [, network = '', prefix] = /^(.+)\/([12]?\d|3[0-2])$/.exec(entry) ?? [];
  if (isIPv4(network)) {
    const range = new BlockList();
    range.addSubnet(network, Number(prefix));
    return range.check(hostname);
  }
  return entry === '*' || isInDomain(hostname, entry.replace(new RegExp(`:${port || '443'}$`), ''));
}

function parseProxy(text: string): Proxy {
  const address = text.includes('://') ? text : `http://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // An unescaped `/`, `?` or `#` in a password would make its first part the host, which errors show.
  if (!url || !/^https?:$/.test(url.protocol) || `${url.pathname}${url.search}${url.hash}` !== '/') {
    throw new NoReply(
      'neverConnected',
      'HTTPS_PROXY is not an address such as http://user:password@proxy:3128, with the password percent-encoded',
    );
  }
  const login = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString('base64');
  return { origin: url.origin, authorization: url.username || url.password ? `Basic ${login}` : undefined };
}
