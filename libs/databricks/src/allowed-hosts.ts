import { isInDomain, type WorkspaceHost } from './host';

export const DATABRICKS_DOMAINS: readonly string[] = [
  'cloud.databricks.com',
  'cloud.databricks.us',
  'gcp.databricks.com',
  'azuredatabricks.net',
  'databricks.azure.us',
  'databricks.azure.cn',
];

/** Why a tenant may not name this host, or undefined if they may. */
export function refuseHost(host: WorkspaceHost, allowedSuffixes: readonly string[]): string | undefined {
  const { hostname } = new URL(host.origin);
  if (allowedSuffixes.some((suffix) => isInDomain(hostname, suffix))) return undefined;
  return `The host ${hostname} is not among the allowed hosts (${allowedSuffixes.join(', ') || 'none'}): correct it, or ask an administrator to add it to --allowed-hosts`;
}
