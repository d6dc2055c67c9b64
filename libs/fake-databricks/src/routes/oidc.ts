import { type HttpReply, jsonReply, loginPage } from '../http';
import { verifyJwt } from '../model/federation';
import type { Principal } from '../model/records';
import { lackingScopes } from '../rules/oauth-scopes';
import { basicCredentials, type OpenCall, type OpenHandler } from './open-call';

const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
const JWT_TYPE = 'urn:ietf:params:oauth:token-type:jwt';

const oauthError = (status: number, error: string, description: string): HttpReply =>
  jsonReply(status, { error, error_description: description });

const scopesIn = (form: URLSearchParams): string[] => form.get('scope')?.split(' ').filter(Boolean) ?? [];

function grantToken({ world, credentials, form }: OpenCall, principal: Principal, longestMs = Infinity): HttpReply {
  const scopes = scopesIn(form);
  if (scopes.length === 0) return oauthError(400, 'invalid_scope', 'scope is required');
  const lifeMs = Math.min(world.timings.accessTokenMs, longestMs);
  return jsonReply(200, {
    access_token: credentials.issue(principal, 'oauth', lifeMs, scopes),
    token_type: 'Bearer',
    scope: scopes.join(' '),
    expires_in: Math.floor(lifeMs / 1000),
  });
}

function bySecret(call: OpenCall): HttpReply {
  const [clientId, secret] = basicCredentials(call.authorization);
  const client = call.credentials.clients.get(clientId);
  const held = client?.secrets.get(secret);
  if (!client || !held) return oauthError(401, 'invalid_client', 'Client authentication failed');
  if (call.form.get('grant_type') !== 'client_credentials') {
    return oauthError(400, 'unsupported_grant_type', 'grant_type must be client_credentials');
  }
  const lacking = lackingScopes(held, scopesIn(call.form));
  if (lacking.length > 0) {
    return oauthError(403, 'access_denied', `Scopes '${lacking.join(' ')}' are not assigned to the client ${clientId}`);
  }
  return grantToken(call, client.principal);
}

const FLAW_CODES = {
  malformed: 'TOKEN_INVALID',
  issuer: 'TOKEN_INVALID',
  signature: 'TOKEN_SIGNATURE_INVALID',
  time: 'TOKEN_EXPIRED',
  audience: 'TOKEN_AUDIENCE_INVALID',
  subject: 'TOKEN_SUBJECT_INVALID',
};

function refusedExchange(flaw: keyof typeof FLAW_CODES): HttpReply {
  return oauthError(
    400,
    'invalid_grant',
    `Failed to process token: ${FLAW_CODES[flaw]} (no federation policy accepts it).`,
  );
}

function byExchange(call: OpenCall): HttpReply {
  const { world, credentials, form, authorization } = call;
  const jwt = form.get('subject_token');
  if (!jwt || form.get('subject_token_type') !== JWT_TYPE) {
    return oauthError(400, 'invalid_request', `subject_token is required, and subject_token_type must be ${JWT_TYPE}`);
  }
  // An empty parameter counts as one that was left out (RFC 6749, section 3.2).
  const clientId = form.get('client_id') ?? '';
  const client = credentials.principals.get(clientId);
  if (authorization !== '' || (clientId !== '' && !client)) {
    return oauthError(401, 'invalid_client', 'Client authentication failed');
  }
  const policies = [...credentials.federationPolicies].filter(({ principal }) => principal === client);
  const verdict = verifyJwt(jwt, policies, world.now);
  if ('flaw' in verdict) return refusedExchange(verdict.flaw);
  const principal = client ?? credentials.principals.get(verdict.subject);
  if (!principal) return refusedExchange('subject');
  return grantToken(
    call,
    principal,
    world.switches.federatedTokenEndsWithJwt ? verdict.expiresAt - world.now : Infinity,
  );
}

function serverMetadata(issuer: string): HttpReply {
  return jsonReply(200, {
    issuer,
    authorization_endpoint: `${issuer}/v1/authorize`,
    token_endpoint: `${issuer}/v1/token`,
    grant_types_supported: ['client_credentials', TOKEN_EXCHANGE],
  });
}

const token: OpenHandler = (call) =>
  call.form.get('grant_type') === TOKEN_EXCHANGE ? byExchange(call) : bySecret(call);

/** A unified host signs in at the account, and any other at the workspace. */
const ofWorkspace =
  (handler: OpenHandler): OpenHandler =>
  (call) =>
    call.world.switches.unifiedHost ? loginPage() : handler(call);

const ofAccount =
  (handler: OpenHandler): OpenHandler =>
  (call) =>
    call.world.switches.unifiedHost && call.target === call.world.accountId ? handler(call) : loginPage();

export const oidcRoutes = {
  'GET /.well-known/databricks-config': ({ world, origin }) =>
    jsonReply(200, {
      ...(world.switches.unifiedHost
        ? { oidc_endpoint: `${origin}/oidc/accounts/{account_id}`, host_type: 'UNIFIED_HOST' }
        : { oidc_endpoint: `${origin}/oidc`, workspace_id: world.workspaceId }),
      account_id: world.accountId,
      cloud: world.cloud.toUpperCase(),
    }),

  'GET /oidc/.well-known/oauth-authorization-server': ofWorkspace(({ origin }) => serverMetadata(`${origin}/oidc`)),
  'POST /oidc/v1/token': ofWorkspace(token),

  'GET /oidc/accounts/{account}/.well-known/oauth-authorization-server': ofAccount(({ origin, target }) =>
    serverMetadata(`${origin}/oidc/accounts/${target}`),
  ),
  'POST /oidc/accounts/{account}/v1/token': ofAccount(token),

  'GET /login.html': loginPage,
} satisfies Record<string, OpenHandler>;
