import { isIP } from 'node:net';
import { ConfigError } from './errors';

export interface WorkspaceHost {
  readonly origin: string;
  readonly workspaceId?: string;
}

export function isLoopback(url: URL): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(url.hostname);
}

/** Whole labels only, and an IP address is in no domain but itself. */
export function isInDomain(hostname: string, domain: string): boolean {
  const name = hostname.replace(/\.$/, '');
  const suffix = domain
    .trim()
    .toLowerCase()
    .replace(/^\*?\.|\.$/g, '');
  return suffix !== '' && (name === suffix || (!isIP(name) && name.endsWith(`.${suffix}`)));
}

export function checkWorkspaceId(id: string): string {
  if (!/^[\w.-]{1,128}$/.test(id)) {
    throw new ConfigError('The workspace id must be up to 128 letters, digits, dots, dashes or underscores');
  }
  return id;
}

/** Takes an address as people paste it. Errors never quote it, since it may be a credential in the wrong place. */
export function parseSecureUrl(text: string, what: string, example: string): URL {
  const trimmed = text.trim();
  const address = /^[a-z][a-z\d+.-]*:\//i.test(trimmed) ? trimmed : `https://${trimmed}`;
  if (/\s/.test(address) || !URL.canParse(address))
    throw new ConfigError(`${what} is not an address such as ${example}`);
  const url = new URL(address);
  if (url.username || url.password) throw new ConfigError(`${what} must not hold a user name or password`);
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && isLoopback(url))) {
    throw new ConfigError(`${what} must use https (http is allowed for loopback only)`);
  }
  return url;
}

export function parseHost(text: string): WorkspaceHost {
  const url = parseSecureUrl(text, 'The Databricks host', 'https://dbc-1234.cloud.databricks.com');
  const workspaceId = workspaceIdIn(url.searchParams);
  return workspaceId ? { origin: url.origin, workspaceId: checkWorkspaceId(workspaceId) } : { origin: url.origin };
}

function workspaceIdIn(query: URLSearchParams): string | null | undefined {
  return query.get('w') || [query.get('o'), query.get('workspace_id')].find((id) => /^\d+$/.test(id ?? ''));
}
