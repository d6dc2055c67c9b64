import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.delete_scope', { scope: SCOPE }],
  client: (api) => api.secrets.deleteScope(SCOPE),
};

export default {
  route: 'POST /api/2.0/secrets/scopes/delete',
  scenes: {
    'a scope': { ...call, given: aScope },
    'an absent scope': { ...call, fails: ['ResourceDoesNotExist', 'absorbed'] },
  },
} satisfies EndpointCase;
