import { isInDomain, type WorkspaceHost } from './host';

/** Stands for an account's unified host, such as acme.databricks.com. Nothing deeper in that domain is meant. */
const UNIFIED_HOSTS = '<name>.databricks.com';

/** Websites under such a name. Vendors run some of them, and anyone can publish on others. */
const WEBSITES = new Set(
  'www docs community forums help kb status ideas academy customer-academy partner-academy marketplace'.split(' '),
);

export const DATABRICKS_DOMAINS: readonly string[] = [
  'cloud.databricks.com',
  'cloud.databricks.us',
  'cloud.databricks.mil',
  'gcp.databricks.com',
  'azuredatabricks.net',
  'databricks.azure.us',
  'databricks.azure.cn',
  UNIFIED_HOSTS,
];

function isUnifiedHost(hostname: string): boolean {
  const name = /^([a-z\d-]+)\.databricks\.com\.?$/.exec(hostname)?.[1];
  return name !== undefined && !WEBSITES.has(name);
}

/** Why a tenant may not name this host, or undefined if they may. */
export function refuseHost(host: WorkspaceHost, allowedSuffixes: readonly string[]): string | undefined {
  const { hostname } = new URL(host.origin);
  const allows = (suffix: string): boolean =>
    suffix === UNIFIED_HOSTS ? isUnifiedHost(hostname) : isInDomain(hostname, suffix);
  if (allowedSuffixes.some(allows)) return undefined;
  return `The host ${hostname} is not among the allowed hosts (${allowedSuffixes.join(', ') || 'none'}): correct it, or ask an administrator to add it to --allowed-hosts`;
}
