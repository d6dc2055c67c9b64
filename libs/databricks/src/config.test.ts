import { ConfigError, parseHost, workspaceConfigFrom } from '.';
import { connect } from './testing/harness';

describe('parseHost', () => {
  it.each([
    [' dbc-1.example.test/ \n', { origin: 'https://dbc-1.example.test' }],
    ['HTTPS://DBC-1.example.test:443/jobs/7#tasks', { origin: 'https://dbc-1.example.test' }],
    ['dbc-1.example.test:8443', { origin: 'https://dbc-1.example.test:8443' }],
    ['https://adb.example.test/?o=123#job/7', { origin: 'https://adb.example.test', workspaceId: '123' }],
    ['adb.example.test?w=a-b&o=1', { origin: 'https://adb.example.test', workspaceId: 'a-b' }],
    ['adb.example.test?o=x&workspace_id=4', { origin: 'https://adb.example.test', workspaceId: '4' }],
    ['http://127.0.0.1:81', { origin: 'http://127.0.0.1:81' }],
    ['http://[::1]:81', { origin: 'http://[::1]:81' }],
  ])('reads %j', (text, host) => expect(parseHost(text)).toEqual(host));

  it.each([
    ['', /not an address/],
    ['one.test\ntwo.test', /not an address/],
    ['http://dbc.example.test', /must use https/],
    ['http://127.0.0.1.example.test', /must use https/],
    ['ftp://dbc.example.test', /must use https/],
    ['https://me:hunter2@dbc.example.test', /^The Databricks host must not hold a user name or password$/],
    ['dbc.example.test?w=a%0Ab', /workspace id/],
  ])('refuses %j', (text, message) => {
    expect(() => parseHost(text)).toThrow(ConfigError);
    expect(() => parseHost(text)).toThrow(message);
  });
});

describe('workspaceConfigFrom', () => {
  const host = { DATABRICKS_HOST: 'dbc.example.test' };
  const oauth = { DATABRICKS_CLIENT_ID: 'robot', DATABRICKS_CLIENT_SECRET: 'hunter2' };

  const aks = {
    AZURE_TENANT_ID: 't',
    AZURE_CLIENT_ID: 'pod',
    AZURE_FEDERATED_TOKEN_FILE: '/aks',
    AZURE_AUTHORITY_HOST: 'https://authority.test/',
  };
  const arm = { ARM_TENANT_ID: 'u', ARM_CLIENT_ID: 'robot', ARM_CLIENT_SECRET: 'hunter2' };
  const entra = { type: 'entra', authorityHost: 'https://authority.test/' };

  it('takes what AKS sets in every pod for no workspace', () => expect(workspaceConfigFrom(aks)).toBeUndefined());

  it.each([
    [{}, { ...entra, tenantId: 't', clientId: 'pod', assertion: { file: '/aks' } }],
    [{ ARM_CLIENT_ID: 'robot' }, { ...entra, tenantId: 't', clientId: 'robot', assertion: { file: '/aks' } }],
    [arm, { ...entra, tenantId: 'u', clientId: 'robot', clientSecret: 'hunter2' }],
    [{ DATABRICKS_TOKEN: 'hunter2' }, { type: 'token', token: 'hunter2' }],
    [
      { DATABRICKS_CLIENT_ID: 'robot', DATABRICKS_OIDC_TOKEN_FILEPATH: '/a' },
      { type: 'federation', clientId: 'robot', assertion: { file: '/a' } },
    ],
    [{ DATABRICKS_OIDC_TOKEN_FILE: '/a' }, { type: 'federation', assertion: { file: '/a' } }],
    [{ DATABRICKS_OIDC_TOKEN: 'jwt' }, { type: 'federation', assertion: { value: 'jwt' } }],
    [
      { DATABRICKS_OIDC_TOKEN_ENV: 'MINE', MINE: 'jwt' },
      { type: 'federation', assertion: { value: 'jwt' } },
    ],
  ])('on AKS, reads %j', (variables, credentials) => {
    expect(workspaceConfigFrom({ ...host, ...aks, ...variables })?.credentials).toEqual(credentials);
  });

  it('is undefined when every variable is unset or blank', () => {
    expect(workspaceConfigFrom({ HOME: '/home/me', DATABRICKS_TOKEN: ' ' })).toBeUndefined();
  });

  it('drops the line break that ends a mounted file', () => {
    expect(workspaceConfigFrom({ ...host, DATABRICKS_TOKEN: 'hunter2\n', DATABRICKS_WORKSPACE_ID: '7\n' })).toEqual({
      host: { origin: 'https://dbc.example.test', workspaceId: '7' },
      credentials: { type: 'token', token: 'hunter2' },
    });
  });

  it.each([{}, { DATABRICKS_TOKEN: 'other', DATABRICKS_AUTH_TYPE: 'oauth-m2m' }])('picks OAuth beside %j', (more) => {
    expect(workspaceConfigFrom({ ...host, ...oauth, ...more })?.credentials).toEqual({
      type: 'oauth',
      clientId: 'robot',
      clientSecret: 'hunter2',
    });
  });

  it.each([
    [host, /has no credential/],
    [{ ...host, ...oauth, DATABRICKS_OIDC_TOKEN_FILEPATH: '/a' }, /Two kinds.*CLIENT_SECRET and .*FILEPATH/],
    [{ ...host, ...arm, DATABRICKS_TOKEN: 'hunter2' }, /Two kinds/],
    [{ ...host, ...arm, ARM_CLIENT_SECRET: '' }, /ARM_CLIENT_SECRET is missing/],
    [{ ...host, ...arm, ARM_TENANT_ID: '..' }, /tenant id must be/],
    [{ ...host, ...arm, AZURE_AUTHORITY_HOST: 'http://authority.test' }, /authority host must use https/],
    [{ ...host, DATABRICKS_OIDC_TOKEN_ENV: 'hunter2' }, /names is not set/],
    [oauth, /DATABRICKS_HOST is missing/],
    [{ ...host, DATABRICKS_CLIENT_ID: 'robot' }, /DATABRICKS_CLIENT_SECRET is missing/],
    [{ ...host, DATABRICKS_CLIENT_SECRET: 'hunter2' }, /DATABRICKS_CLIENT_ID is missing/],
    [{ ...host, ...oauth, DATABRICKS_TOKEN: 'hunter2' }, /Two kinds/],
    [{ ...host, ...oauth, DATABRICKS_AUTH_TYPE: 'hunter2' }, /must be pat, oauth-m2m/],
    [{ ...host, DATABRICKS_TOKEN: 'hunter2\nmore' }, /token holds a space, a line break/],
    [{ ...host, DATABRICKS_TOKEN: '“hunter2”' }, /outside ASCII/],
    [{ ...oauth, DATABRICKS_HOST: 'a.test?o=1', DATABRICKS_WORKSPACE_ID: '2' }, /different workspaces/],
  ])('refuses %j in one line that holds no secret', (variables, message) => {
    expect(() => workspaceConfigFrom(variables)).toThrow(ConfigError);
    expect(() => workspaceConfigFrom(variables)).toThrow(message);
    expect(() => workspaceConfigFrom(variables)).not.toThrow(/hunter2|\n/);
  });
});

it.each([
  { credentials: { type: 'token', token: 'a\r\nb' } },
  { credentials: { type: 'token', token: '' } },
  { workspaceId: 'a b' },
  { rateLimitScale: 0 },
  { rateLimitScale: NaN },
])('makes no client from %j', (options) => expect(() => connect(options)).toThrow(ConfigError));
