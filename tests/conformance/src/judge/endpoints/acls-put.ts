import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.put_acl', { scope: SCOPE, principal: 'analysts', permission: 'WRITE' }],
  client: (api) => api.secrets.putAcl(SCOPE, 'analysts', 'WRITE'),
};

export default {
  route: 'POST /api/2.0/secrets/acls/put',
  scenes: {
    'a grant': { ...call, given: aScope },
    'an absent scope': { ...call, fails: ['ResourceDoesNotExist', 'notFound'] },
  },
} satisfies EndpointCase;
