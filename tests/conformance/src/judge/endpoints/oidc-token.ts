import type { EndpointCase } from '../case';
import { signInScenes } from '../sign-in';

export default {
  route: 'POST /oidc/v1/token',
  scenes: { ...signInScenes('oauth-m2m'), ...signInScenes('federation'), ...signInScenes('account federation') },
} satisfies EndpointCase;
