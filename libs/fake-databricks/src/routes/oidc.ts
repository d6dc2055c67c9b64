import { type HttpReply, jsonReply, loginPage } from '../http';
import type { Credentials } from '../model/credentials';
import type { World } from '../model/world';

/** A request that needs no bearer token. */
interface OpenCall {
  readonly world: World;
  readonly credentials: Credentials;
  readonly origin: string;
  readonly authorization: string;
  readonly rawBody: string;
}

export type OpenHandler = (call: OpenCall) => HttpReply;

const oauthError = (status: number, error: string, description: string): HttpReply =>
  jsonReply(status, { error, error_description: description });

/** The client id and secret in an HTTP Basic header. */
export function basicCredentials(authorization: string): [clientId: string, secret: string] {
  const pair = Buffer.from(/^Basic (.+)$/.exec(authorization)?.[1] ?? '', 'base64').toString();
  const [clientId = '', ...secret] = pair.split(':');
  return [clientId, secret.join(':')];
}

export const openRoutes = {
  'GET /.well-known/databricks-config': ({ world, origin }) =>
    jsonReply(200, {
      oidc_endpoint: `${origin}/oidc`,
      workspace_id: world.workspaceId,
      cloud: world.cloud.toUpperCase(),
    }),

  'GET /oidc/.well-known/oauth-authorization-server': ({ origin }) =>
    jsonReply(200, {
      issuer: `${origin}/oidc`,
      authorization_endpoint: `${origin}/oidc/v1/authorize`,
      token_endpoint: `${origin}/oidc/v1/token`,
      grant_types_supported: ['client_credentials'],
    }),

  'POST /oidc/v1/token': ({ world, credentials, authorization, rawBody }) => {
    const form = new URLSearchParams(rawBody);
    const [clientId, secret] = basicCredentials(authorization);
    const client = credentials.clients.get(clientId);
    if (!client?.secrets.has(secret)) return oauthError(401, 'invalid_client', 'Client authentication failed');
    if (form.get('grant_type') !== 'client_credentials') {
      return oauthError(400, 'unsupported_grant_type', 'grant_type must be client_credentials');
    }
    if (form.get('scope') !== 'all-apis') return oauthError(400, 'invalid_scope', 'scope must be all-apis');
    return jsonReply(200, {
      access_token: credentials.issue(client.principal, 'oauth', world.timings.accessTokenMs),
      token_type: 'Bearer',
      scope: 'all-apis',
      expires_in: Math.floor(world.timings.accessTokenMs / 1000),
    });
  },

  'GET /login.html': loginPage,
} satisfies Record<string, OpenHandler>;
