import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const call: Scene = {
  sdk: () => ['secrets.list_acls', { scope: SCOPE }],
  client: (api) => api.secrets.listAcls(SCOPE),
};

export default {
  route: 'GET /api/2.0/secrets/acls/list',
  model: 'workspace.ListAclsResponse',
  scenes: {
    'a scope': { ...call, given: aScope, means: (acls) => acls },
    'an absent scope': { ...call, fails: ['ResourceDoesNotExist', 'notFound'] },
  },
} satisfies EndpointCase;
