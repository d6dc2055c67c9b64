import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.delete_acl', { scope: SCOPE, principal: 'analysts' }],
  client: (api) => api.secrets.deleteAcl(SCOPE, 'analysts'),
};

export default {
  route: 'POST /api/2.0/secrets/acls/delete',
  scenes: {
    'a grant': { ...call, given: aScope },
    'an absent scope': { ...call, fails: ['ResourceDoesNotExist', 'absorbed'] },
  },
} satisfies EndpointCase;
