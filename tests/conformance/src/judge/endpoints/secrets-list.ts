import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.list_secrets', { scope: SCOPE }],
  client: (api) => api.secrets.list(SCOPE),
};

export default {
  route: 'GET /api/2.0/secrets/list',
  model: 'workspace.ListSecretsResponse',
  scenes: {
    'a scope': {
      ...call,
      given: aScope,
      means: ([secret]) => [{ key: secret.key, updatedAt: String(secret.last_updated_timestamp) }],
    },
    'an absent scope': { ...call, fails: ['ResourceDoesNotExist', 'absorbed'] },
  },
} satisfies EndpointCase;
