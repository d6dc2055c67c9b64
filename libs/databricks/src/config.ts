import { checkCredentials, type Credentials } from './auth/credentials';
import { ConfigError } from './errors';
import { checkWorkspaceId, parseHost, type WorkspaceHost } from './host';

export interface WorkspaceConfig {
  readonly host: WorkspaceHost;
  readonly credentials: Credentials;
}

const NAMES = [
  'DATABRICKS_HOST',
  'DATABRICKS_WORKSPACE_ID',
  'DATABRICKS_AUTH_TYPE',
  'DATABRICKS_TOKEN',
  'DATABRICKS_CLIENT_ID',
  'DATABRICKS_CLIENT_SECRET',
] as const;

export const WORKSPACE_VARIABLES: readonly string[] = NAMES;

type Read = (name: (typeof NAMES)[number]) => string | undefined;

/** Reads Databricks' standard variables, where blank counts as unset. Undefined if none is set. */
export function workspaceConfigFrom(
  variables: Readonly<Record<string, string | undefined>>,
): WorkspaceConfig | undefined {
  const read: Read = (name) => variables[name]?.trim() || undefined;
  if (!NAMES.some(read)) return undefined;
  const host = hostFrom(read);
  const credentials = credentialsFrom(read);
  checkCredentials(credentials);
  return { host, credentials };
}

function required(read: Read, name: Parameters<Read>[0]): string {
  const value = read(name);
  if (value === undefined) throw new ConfigError(`${name} is missing (found only ${NAMES.filter(read).join(', ')})`);
  return value;
}

function hostFrom(read: Read): WorkspaceHost {
  const host = parseHost(required(read, 'DATABRICKS_HOST'));
  const workspaceId = read('DATABRICKS_WORKSPACE_ID');
  if (workspaceId === undefined) return host;
  if (host.workspaceId !== undefined && host.workspaceId !== workspaceId) {
    throw new ConfigError('DATABRICKS_HOST and DATABRICKS_WORKSPACE_ID name different workspaces');
  }
  return { origin: host.origin, workspaceId: checkWorkspaceId(workspaceId) };
}

function credentialsFrom(read: Read): Credentials {
  switch (read('DATABRICKS_AUTH_TYPE') ?? impliedAuthType(read)) {
    case 'pat':
      return { type: 'token', token: required(read, 'DATABRICKS_TOKEN') };
    case 'oauth-m2m':
      return {
        type: 'oauth',
        clientId: required(read, 'DATABRICKS_CLIENT_ID'),
        clientSecret: required(read, 'DATABRICKS_CLIENT_SECRET'),
      };
    default:
      throw new ConfigError('DATABRICKS_AUTH_TYPE must be pat or oauth-m2m');
  }
}

function impliedAuthType(read: Read): string {
  const choices = 'either DATABRICKS_TOKEN, or DATABRICKS_CLIENT_ID and DATABRICKS_CLIENT_SECRET';
  const token = read('DATABRICKS_TOKEN');
  const oauth = read('DATABRICKS_CLIENT_ID') ?? read('DATABRICKS_CLIENT_SECRET');
  if (token && oauth) throw new ConfigError(`Two kinds of credential are set: keep ${choices}`);
  if (!token && !oauth) throw new ConfigError(`DATABRICKS_HOST has no credential: set ${choices}`);
  return token ? 'pat' : 'oauth-m2m';
}
