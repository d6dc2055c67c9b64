import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.create_scope', { scope: SCOPE, initial_manage_principal: 'users' }],
  client: (api) => api.secrets.createScope(SCOPE, { initial_manage_principal: 'users' }),
};

export default {
  route: 'POST /api/2.0/secrets/scopes/create',
  scenes: {
    'a new scope': { ...call },
    'a name that is taken': { ...call, given: aScope, fails: ['ResourceAlreadyExists', 'alreadyExists'] },
  },
} satisfies EndpointCase;
