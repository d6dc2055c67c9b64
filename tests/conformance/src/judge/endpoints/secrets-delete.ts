import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.delete_secret', { scope: SCOPE, key: 'password' }],
  client: (api) => api.secrets.delete(SCOPE, 'password'),
};

export default {
  route: 'POST /api/2.0/secrets/delete',
  scenes: {
    'a secret': { ...call, given: aScope },
    'an absent scope': { ...call, fails: ['ResourceDoesNotExist', 'absorbed'] },
  },
} satisfies EndpointCase;
