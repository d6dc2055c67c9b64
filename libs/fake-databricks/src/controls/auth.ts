import type { Credentials, EntraApp } from '../model/credentials';
import { type Jwks, keysIn, type Trust } from '../model/federation';
import type { Principal } from '../model/records';
import type { World } from '../model/world';
import { ALL_APIS } from '../rules/oauth-scopes';
import { type JwtOrder, TokenIssuer } from './token-issuer';

export interface OAuthClient {
  readonly clientId: string;
  readonly clientSecret: string;
}

export interface EntraClient extends OAuthClient {
  readonly tenantId: string;
}

interface Scoped {
  /** Default: `all-apis`. */
  readonly scopes?: readonly string[];
}

/** Which JWTs to accept. Without `issuer` and `jwks`, they are those of `mintJwt`. */
interface TrustOptions {
  readonly issuer?: string;
  /** As an object or as JSON text. */
  readonly jwks?: Jwks | string;
  readonly audiences?: readonly string[];
}

export interface FederationPolicy extends TrustOptions {
  readonly subject: string;
  readonly principal?: string;
}

function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`The fake workspace has no such ${what}`);
  return value;
}

/** What an administrator does to principals, credentials and rights. */
export class AuthControls {
  readonly defaultPrincipal: string;
  readonly #world: World;
  readonly #credentials: Credentials;
  #ownIssuer: TokenIssuer | undefined;

  constructor(world: World, credentials: Credentials) {
    this.#world = world;
    this.#credentials = credentials;
    this.defaultPrincipal = this.addPrincipal();
  }

  /** Without a name it is a service principal. Everyone is in `users`, and `admins` pass every ACL. */
  addPrincipal(name = this.#world.chance.uuid(), { groups = [] }: { groups?: readonly string[] } = {}): string {
    this.#credentials.principals.set(name, { id: this.#world.chance.int64(), name, groups: ['users', ...groups] });
    return name;
  }

  /** Makes these a principal's groups, besides `users`. It holds for the tokens that it already has. */
  setGroups(groups: readonly string[], principal = this.defaultPrincipal): void {
    Object.assign(this.#principal(principal), { groups: ['users', ...groups] });
  }

  /** An ACL, a permission or `run_as` may name anyone, except those given here. */
  markUnknown(name: string): void {
    this.#world.unknownPrincipals.add(name);
  }

  issueToken(
    principal = this.defaultPrincipal,
    { lifeMs = Infinity, scopes }: Scoped & { lifeMs?: number } = {},
  ): string {
    this.#world.timeline.catchUp();
    return this.#credentials.issue(this.#principal(principal), 'pat', lifeMs, scopes);
  }

  revokeToken(token: string): void {
    found(this.#credentials.tokens.get(token), 'token').revoked = true;
  }

  /** Revokes a token, and returns a new one of the same principal. */
  rotateToken(token: string): string {
    this.revokeToken(token);
    return this.issueToken(this.#credentials.tokens.get(token)?.principal.name);
  }

  /** Gives a principal one more OAuth secret. Its client id is its name. */
  addOAuthClient(principal = this.defaultPrincipal, { scopes = [ALL_APIS] }: Scoped = {}): OAuthClient {
    const { clients } = this.#credentials;
    const client = clients.get(principal) ?? { principal: this.#principal(principal), secrets: new Map() };
    const clientSecret = `dose${this.#world.chance.hex(32)}`;
    client.secrets.set(clientSecret, scopes);
    clients.set(principal, client);
    return { clientId: principal, clientSecret };
  }

  /** Access tokens that were already issued live on. */
  revokeOAuthClient(clientId: string): void {
    found(this.#credentials.clients.get(clientId), 'OAuth client').secrets.clear();
  }

  rotateOAuthSecret(clientId: string): OAuthClient {
    this.revokeOAuthClient(clientId);
    return this.addOAuthClient(clientId);
  }

  /** Lets JWTs of this subject be exchanged for the principal's tokens. Returns the way to remove the policy. */
  addFederationPolicy({ subject, principal = this.defaultPrincipal, ...options }: FederationPolicy): () => void {
    const policy = { ...this.#trust(options, this.#world.accountId), subject, principal: this.#principal(principal) };
    this.#credentials.federationPolicies.add(policy);
    return () => this.#credentials.federationPolicies.delete(policy);
  }

  /** For exchanges without a client id. The JWT's subject must be the name of a principal. */
  addAccountFederationPolicy(options: TrustOptions = {}): () => void {
    const policy = { ...this.#trust(options, this.#world.accountId), principal: undefined };
    this.#credentials.federationPolicies.add(policy);
    return () => this.#credentials.federationPolicies.delete(policy);
  }

  /** Gives a principal one more secret in Microsoft Entra, which is no OAuth secret of Databricks. */
  addEntraClient(principal = this.defaultPrincipal): EntraClient {
    const { chance, tenantId } = this.#world;
    const clientSecret = `${chance.hex(3)}8Q~${chance.hex(16)}+${chance.hex(17)}`;
    this.#entraApp(principal).secrets.add(clientSecret);
    return { tenantId, clientId: principal, clientSecret };
  }

  rotateEntraSecret(clientId: string): EntraClient {
    found(this.#credentials.entraApps.get(clientId), 'Entra application').secrets.clear();
    return this.addEntraClient(clientId);
  }

  /** A federated credential of the principal's Entra application. Returns the way to remove it. */
  addEntraFederation({ subject, principal = this.defaultPrincipal, ...options }: FederationPolicy): () => void {
    const trust = { ...this.#trust(options, 'api://AzureADTokenExchange'), subject };
    const { trusts } = this.#entraApp(principal);
    trusts.add(trust);
    return () => trusts.delete(trust);
  }

  /** A JWT from the issuer that policies trust by default. The audience defaults to the account's id. */
  mintJwt({ audience = this.#world.accountId, ...order }: Omit<JwtOrder, 'audience'> & Partial<JwtOrder>): string {
    this.#world.timeline.catchUp();
    return this.#issuer.mint({ ...order, audience });
  }

  /** Ends every OAuth access token before its announced time. */
  expireAccessTokens(): void {
    for (const token of this.#credentials.tokens.values()) {
      if (token.type === 'oauth') token.expiresAt = -Infinity;
    }
  }

  /** Takes away all rights on a job, which also hides it from listings. Returns the way to give them back. */
  denyJob(jobId: string, principal = this.defaultPrincipal): () => void {
    const denied = this.#world.deniedJobs.get(jobId) ?? new Set();
    this.#world.deniedJobs.set(jobId, denied.add(principal));
    return () => denied.delete(principal);
  }

  /** Made on first use, since most workspaces need no key. */
  get #issuer(): TokenIssuer {
    return (this.#ownIssuer ??= new TokenIssuer({ clock: { now: () => this.#world.now } }));
  }

  #trust({ issuer, jwks, audiences }: TrustOptions, defaultAudience: string): Trust {
    return {
      issuer: issuer ?? this.#issuer.issuer,
      keys: keysIn(jwks ?? this.#issuer.jwks),
      audiences: audiences ?? [defaultAudience],
    };
  }

  #entraApp(name: string): EntraApp {
    const { entraApps } = this.#credentials;
    const app = entraApps.get(name) ?? { principal: this.#principal(name), secrets: new Set(), trusts: new Set() };
    entraApps.set(name, app);
    return app;
  }

  #principal(name: string): Principal {
    return found(this.#credentials.principals.get(name), `principal: ${name}`);
  }
}
