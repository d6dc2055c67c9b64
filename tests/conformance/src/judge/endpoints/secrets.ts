import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const createScope: Scene = {
  sdk: () => ['secrets.create_scope', { scope: SCOPE, initial_manage_principal: 'users' }],
  client: (api) => api.secrets.createScope(SCOPE, { initial_manage_principal: 'users' }),
};

const deleteScope: Scene = {
  sdk: () => ['secrets.delete_scope', { scope: SCOPE }],
  client: (api) => api.secrets.deleteScope(SCOPE),
};

const put: Scene = {
  sdk: () => ['secrets.put_secret', { scope: SCOPE, key: 'key', string_value: 'pä"ß\n🔑' }],
  client: (api) => api.secrets.put(SCOPE, 'key', Buffer.from('pä"ß\n🔑')),
};

const list: Scene = {
  sdk: () => ['secrets.list_secrets', { scope: SCOPE }],
  client: (api) => api.secrets.list(SCOPE),
};

const remove: Scene = {
  sdk: () => ['secrets.delete_secret', { scope: SCOPE, key: 'password' }],
  client: (api) => api.secrets.delete(SCOPE, 'password'),
};

const putAcl: Scene = {
  sdk: () => ['secrets.put_acl', { scope: SCOPE, principal: 'analysts', permission: 'WRITE' }],
  client: (api) => api.secrets.putAcl(SCOPE, 'analysts', 'WRITE'),
};

const listAcls: Scene = {
  sdk: () => ['secrets.list_acls', { scope: SCOPE }],
  client: (api) => api.secrets.listAcls(SCOPE),
};

const deleteAcl: Scene = {
  sdk: () => ['secrets.delete_acl', { scope: SCOPE, principal: 'analysts' }],
  client: (api) => api.secrets.deleteAcl(SCOPE, 'analysts'),
};

export default [
  {
    route: 'POST /api/2.0/secrets/scopes/create',
    scenes: {
      'a new scope': createScope,
      'a name that is taken': { ...createScope, given: aScope, fails: ['ResourceAlreadyExists', 'alreadyExists'] },
    },
  },
  {
    route: 'GET /api/2.0/secrets/scopes/list',
    model: 'workspace.ListScopesResponse',
    scenes: {
      'both backends': {
        given: ({ ui }) => {
          ui.createScope('plain');
          const backend_azure_keyvault = { resource_id: '/vaults/one', dns_name: 'https://one.vault.test/' };
          ui.createScope('vault', { settings: { scope_backend_type: 'AZURE_KEYVAULT', backend_azure_keyvault } });
        },
        sdk: () => ['secrets.list_scopes'],
        client: (api) => api.secrets.listScopes(),
        means: (scopes) =>
          scopes.map(({ name, backend_type, keyvault_metadata: vault }) => ({
            name,
            backendType: backend_type,
            keyVault: vault && { resourceId: vault.resource_id, dnsName: vault.dns_name },
          })),
      },
    },
  },
  {
    route: 'POST /api/2.0/secrets/scopes/delete',
    scenes: {
      'a scope': { ...deleteScope, given: aScope },
      'an absent scope': { ...deleteScope, fails: ['ResourceDoesNotExist', 'absorbed'] },
    },
  },
  {
    route: 'POST /api/2.0/secrets/put',
    scenes: {
      text: { ...put, given: aScope },
      bytes: {
        given: aScope,
        sdk: () => ['secrets.put_secret', { scope: SCOPE, key: 'key', bytes_value: '/wD+' }],
        client: (api) => api.secrets.put(SCOPE, 'key', Uint8Array.of(255, 0, 254)),
      },
      'an absent scope': { ...put, fails: ['ResourceDoesNotExist', 'notFound'] },
      'a stranger’s scope': {
        ...put,
        given: ({ ui }) => ui.createScope(SCOPE),
        fails: ['PermissionDenied', 'forbidden'],
      },
      'a full scope': {
        ...put,
        given(workspace) {
          aScope(workspace);
          workspace.quotas.secretsPerScope = 1;
        },
        fails: ['BadRequest', 'quota'],
      },
    },
  },
  {
    route: 'GET /api/2.0/secrets/list',
    model: 'workspace.ListSecretsResponse',
    scenes: {
      'a scope': {
        ...list,
        given: aScope,
        means: ([secret]) => [{ key: secret.key, updatedAt: String(secret.last_updated_timestamp) }],
      },
      'an absent scope': { ...list, fails: ['ResourceDoesNotExist', 'absorbed'] },
    },
  },
  {
    route: 'POST /api/2.0/secrets/delete',
    scenes: {
      'a secret': { ...remove, given: aScope },
      'an absent scope': { ...remove, fails: ['ResourceDoesNotExist', 'absorbed'] },
    },
  },
  {
    route: 'POST /api/2.0/secrets/acls/put',
    scenes: {
      'a grant': { ...putAcl, given: aScope },
      'an absent scope': { ...putAcl, fails: ['ResourceDoesNotExist', 'notFound'] },
    },
  },
  {
    route: 'GET /api/2.0/secrets/acls/list',
    model: 'workspace.ListAclsResponse',
    scenes: {
      'a scope': {
        ...listAcls,
        async given(workspace, clock) {
          aScope(workspace);
          await clock.advance(workspace.switches.aclListLagMs);
        },
        means: (acls) => acls,
      },
      'an absent scope': { ...listAcls, fails: ['ResourceDoesNotExist', 'notFound'] },
    },
  },
  {
    route: 'POST /api/2.0/secrets/acls/delete',
    scenes: {
      'a grant': { ...deleteAcl, given: aScope },
      'an absent scope': { ...deleteAcl, fails: ['ResourceDoesNotExist', 'absorbed'] },
    },
  },
] satisfies EndpointCase[];
