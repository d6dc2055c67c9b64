import type { Credentials } from '../model/credentials';
import type { Principal } from '../model/records';
import type { World } from '../model/world';

export interface OAuthClient {
  readonly clientId: string;
  readonly clientSecret: string;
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

  constructor(world: World, credentials: Credentials) {
    this.#world = world;
    this.#credentials = credentials;
    this.defaultPrincipal = this.addPrincipal();
  }

  /** Without a name it is a service principal. Everyone is in `users`, and `admins` pass every ACL of a scope. */
  addPrincipal(name = this.#world.chance.uuid(), { groups = [] }: { groups?: readonly string[] } = {}): string {
    this.#credentials.principals.set(name, { id: this.#world.chance.int64(), name, groups: ['users', ...groups] });
    return name;
  }

  /** An ACL or `run_as` may name anyone, except those given here. */
  markUnknown(name: string): void {
    this.#world.unknownPrincipals.add(name);
  }

  issueToken(principal = this.defaultPrincipal, { lifeMs = Infinity }: { lifeMs?: number } = {}): string {
    this.#world.timeline.catchUp();
    return this.#credentials.issue(this.#principal(principal), 'pat', lifeMs);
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
  addOAuthClient(principal = this.defaultPrincipal): OAuthClient {
    const { clients } = this.#credentials;
    const client = clients.get(principal) ?? { principal: this.#principal(principal), secrets: new Set() };
    const clientSecret = `dose${this.#world.chance.hex(32)}`;
    client.secrets.add(clientSecret);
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

  #principal(name: string): Principal {
    return found(this.#credentials.principals.get(name), `principal: ${name}`);
  }
}
