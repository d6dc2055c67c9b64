import type { EndpointCase } from '../case';

export default {
  route: 'POST /oidc/v1/token',
  scenes: {
    'buys a token': {
      sdk: () => ['secrets.list_scopes'],
      client: (api) => api.secrets.listScopes(),
      auth: 'oauth-m2m',
      means: (scopes) => scopes,
    },
    'a wrong secret': {
      sdk: () => ['secrets.list_scopes'],
      client: (api) => api.secrets.listScopes(),
      auth: 'oauth-m2m',
      wrongCredential: true,
      fails: ['ValueError', 'unauthenticated'],
    },
  },
} satisfies EndpointCase;
