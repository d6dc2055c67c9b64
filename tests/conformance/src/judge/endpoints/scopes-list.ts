import type { EndpointCase } from '../case';

export default {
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
} satisfies EndpointCase;
