import type { Difference, EndpointCase, Scene } from '../case';
import { signInScenes } from '../sign-in';

const ONE_RESOURCE: Difference = {
  what: 'Entra is asked for no management token, and for no scope',
  why: 'a principal that is in the workspace needs no such token, and this version of the endpoint goes by `resource`',
  rewrite: (requests) =>
    requests.flatMap((request) => {
      if (!request.route.endsWith('/oauth2/token')) return [request];
      const { scope: _scope, ...body } = request.body as Record<string, string>;
      return body.resource === 'https://management.core.windows.net/' ? [] : [{ ...request, body }];
    }),
};

const byOAuth = signInScenes('oauth-m2m')['buys a token by oauth-m2m']!;
const onUnifiedHost = (scene: Scene): Scene => ({ ...scene, given: ({ switches }) => (switches.unifiedHost = true) });

export default [
  { route: 'GET /.well-known/databricks-config', scenes: { 'of a workspace': byOAuth } },
  { route: 'GET /oidc/.well-known/oauth-authorization-server', scenes: { 'of a workspace': byOAuth } },
  {
    route: 'POST /oidc/accounts/{account}/v1/token',
    scenes: {
      'by oauth-m2m on a unified host': onUnifiedHost(byOAuth),
      'by federation on a unified host': onUnifiedHost(signInScenes('federation')['buys a token by federation']!),
    },
  },
  {
    route: 'POST /oidc/v1/token',
    scenes: {
      ...signInScenes('oauth-m2m'),
      ...signInScenes('scoped secret'),
      ...signInScenes('federation'),
      ...signInScenes('account federation'),
    },
  },
  {
    route: 'POST /{tenant}/oauth2/token',
    scenes: signInScenes('entra', [ONE_RESOURCE]),
  },
] satisfies EndpointCase[];
