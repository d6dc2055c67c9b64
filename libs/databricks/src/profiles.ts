import { ConfigError } from './errors';

const VARIABLE_OF_KEY = new Map([
  ['host', 'DATABRICKS_HOST'],
  ['workspace_id', 'DATABRICKS_WORKSPACE_ID'],
  ['auth_type', 'DATABRICKS_AUTH_TYPE'],
  ['token', 'DATABRICKS_TOKEN'],
  ['client_id', 'DATABRICKS_CLIENT_ID'],
  ['client_secret', 'DATABRICKS_CLIENT_SECRET'],
  ['scopes', 'DATABRICKS_SCOPES'],
  ['databricks_id_token_filepath', 'DATABRICKS_OIDC_TOKEN_FILEPATH'],
  ['azure_tenant_id', 'ARM_TENANT_ID'],
  ['azure_client_id', 'ARM_CLIENT_ID'],
  ['azure_client_secret', 'ARM_CLIENT_SECRET'],
]);

const DEFAULT = 'DEFAULT';
const SETTINGS = '__settings__';

interface Profile {
  readonly name: string;
  /** Undefined if the file has no such profile. */
  readonly variables: Record<string, string> | undefined;
  /** Of all that it has. */
  readonly names: readonly string[];
}

/** A profile of a .databrickscfg, as the standard variables that say the same. Without a name, the default one. */
export function profileVariables(text: string, wanted: string | undefined): Profile {
  const sections = sectionsOf(text);
  const name = wanted ?? sections.get(SETTINGS)?.get('default_profile') ?? DEFAULT;
  const names = [...sections].filter(([each, keys]) => each !== SETTINGS && keys.size > 0).map(([each]) => each);
  const entries = [...VARIABLE_OF_KEY].flatMap(([key, variable]): [string, string][] => {
    const value = sections.get(name)?.get(key);
    return value ? [[variable, value]] : [];
  });
  return { name, variables: names.includes(name) ? Object.fromEntries(entries) : undefined, names };
}

/** The ini package would cut a secret at any # or ;, where Databricks' tools need a space before a comment. */
function sectionsOf(text: string): Map<string, Map<string, string>> {
  let section = new Map<string, string>();
  const sections = new Map([[DEFAULT, section]]);
  for (const [index, rawLine] of text.split('\n').entries()) {
    const line = rawLine.replace(/(^|\s)[#;].*/s, '').trim();
    const heading = /^\[(.+)\]$/.exec(line)?.[1]?.trim();
    const [, key, value = ''] = /^([\w.-]+)\s*[=:]\s*(.*)$/.exec(line) ?? [];
    if (heading !== undefined) sections.set(heading, (section = sections.get(heading) ?? new Map<string, string>()));
    else if (key !== undefined) section.set(key.toLowerCase(), value.replace(/^(["'])(.*)\1$/, '$2'));
    else if (line) throw new ConfigError(`line ${index + 1} is neither [a profile] nor key = value`);
  }
  return sections;
}
