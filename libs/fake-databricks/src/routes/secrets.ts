import { apiError, check, doesNotExist, invalidParameter, malformed } from '../http';
import { asText, type JsonObject, present, unlessEmpty } from '../json';
import type { Permission, Scope } from '../model/records';
import {
  createScope,
  deleteAcl,
  deleteScope,
  deleteSecret,
  findScope,
  putAcl,
  putSecret,
  requirePermission,
} from '../model/scopes';
import { bodyOf, type Call, type Handler, textParameter } from './call';

function scopeFor({ world, caller }: Call, name: string, needed: Permission): Scope {
  const scope = findScope(world, name);
  requirePermission(scope, caller, needed);
  return scope;
}

function writableScope(call: Call, name: string): Scope {
  const scope = scopeFor(call, name, 'WRITE');
  if (scope.keyVault) throw apiError(400, 'BAD_REQUEST', `Cannot write secrets to Azure KeyVault-backed scope ${name}`);
  return scope;
}

function valueOf(body: JsonObject): Buffer {
  check(
    present(body, ['string_value', 'bytes_value']).length === 1,
    'Exactly one of string_value and bytes_value must be set.',
  );
  if (body.string_value !== undefined) return Buffer.from(asText(body.string_value));
  const bytes = Buffer.from(asText(body.bytes_value), 'base64');
  if (bytes.toString('base64') !== body.bytes_value) throw malformed('bytes_value is not valid base64.');
  return bytes;
}

export const secretRoutes = {
  'POST /api/2.0/secrets/scopes/create': (call) => {
    const body = bodyOf(call, 'CreateScope');
    if (body.scope_backend_type === 'AZURE_KEYVAULT' && call.credential === 'pat') {
      throw invalidParameter('Scope with Azure KeyVault must have userAADToken defined!');
    }
    createScope(call.world, body, call.caller.name);
    return {};
  },

  'GET /api/2.0/secrets/scopes/list': ({ world }) => {
    const scopes = world.scopes.listed().map(({ name, keyVault }) => ({
      name,
      backend_type: keyVault ? 'AZURE_KEYVAULT' : 'DATABRICKS',
      keyvault_metadata: keyVault,
    }));
    return { scopes: unlessEmpty(scopes) };
  },

  'POST /api/2.0/secrets/scopes/delete': (call) => {
    const scope = scopeFor(call, asText(bodyOf(call, 'ScopeName').scope), 'MANAGE');
    deleteScope(call.world, scope);
    return {};
  },

  'POST /api/2.0/secrets/put': (call) => {
    const body = bodyOf(call, 'PutSecret');
    putSecret(call.world, writableScope(call, asText(body.scope)), asText(body.key), valueOf(body));
    return {};
  },

  'POST /api/2.0/secrets/delete': (call) => {
    const body = bodyOf(call, 'DeleteSecret');
    deleteSecret(writableScope(call, asText(body.scope)), asText(body.key));
    return {};
  },

  'GET /api/2.0/secrets/list': (call) => {
    const { secrets } = scopeFor(call, textParameter(call, 'scope'), 'READ');
    const entries = secrets.listed().map(({ key, updatedAt }) => ({
      key,
      last_updated_timestamp: call.world.switches.quotesSecretTimestamps ? String(updatedAt) : updatedAt,
    }));
    return { secrets: unlessEmpty(entries) };
  },

  'GET /api/2.0/secrets/get': (call) => {
    scopeFor(call, textParameter(call, 'scope'), 'READ');
    throw apiError(400, 'BAD_REQUEST', 'Secret values can be read only from a notebook.');
  },

  'POST /api/2.0/secrets/acls/put': (call) => {
    const { scope, principal, permission } = bodyOf(call, 'PutAcl');
    putAcl(call.world, scopeFor(call, asText(scope), 'MANAGE'), asText(principal), permission as Permission);
    return {};
  },

  'POST /api/2.0/secrets/acls/delete': (call) => {
    const { scope, principal } = bodyOf(call, 'DeleteAcl');
    deleteAcl(scopeFor(call, asText(scope), 'MANAGE'), asText(principal));
    return {};
  },

  'GET /api/2.0/secrets/acls/get': (call) => {
    const { acls, name } = scopeFor(call, textParameter(call, 'scope'), 'MANAGE');
    const principal = textParameter(call, 'principal');
    const acl = acls.listed().find((entry) => entry.principal === principal);
    if (!acl) throw doesNotExist(`ACL for ${principal} does not exist in scope ${name}.`);
    return acl;
  },

  'GET /api/2.0/secrets/acls/list': (call) => {
    const { acls } = scopeFor(call, textParameter(call, 'scope'), 'MANAGE');
    return { items: unlessEmpty(acls.listed()) };
  },
} satisfies Record<string, Handler>;
