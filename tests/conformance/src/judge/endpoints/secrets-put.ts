import type { EndpointCase, Scene } from '../case';
import { aScope, SCOPE } from '../samples';

const put: Scene = {
  sdk: () => ['secrets.put_secret', { scope: SCOPE, key: 'key', string_value: 'pä"ß\n🔑' }],
  client: (api) => api.secrets.put(SCOPE, 'key', Buffer.from('pä"ß\n🔑')),
};

export default {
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
} satisfies EndpointCase;
