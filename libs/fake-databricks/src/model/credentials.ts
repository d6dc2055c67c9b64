import { apiError, htmlReply, Refusal } from '../http';
import { ALL_APIS } from '../rules/oauth-scopes';
import type { Trust } from './federation';
import type { Principal } from './records';
import type { World } from './world';

interface Token {
  readonly principal: Principal;
  readonly type: 'pat' | 'oauth';
  readonly scopes: readonly string[];
  expiresAt: number;
  revoked: boolean;
}

export interface EntraApp {
  readonly principal: Principal;
  readonly secrets: Set<string>;
  readonly trusts: Set<Trust>;
}

/** Who exists in the workspace, and what each can prove it with. */
export class Credentials {
  readonly principals = new Map<string, Principal>();
  readonly tokens = new Map<string, Token>();
  /** Each secret has its own scopes. */
  readonly clients = new Map<
    string,
    { readonly principal: Principal; readonly secrets: Map<string, readonly string[]> }
  >();
  /** Without a principal, a policy is the account's. */
  readonly federationPolicies = new Set<Trust & { readonly principal: Principal | undefined }>();
  /** By client id. */
  readonly entraApps = new Map<string, EntraApp>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  issue(principal: Principal, type: Token['type'], lifeMs: number, scopes: readonly string[] = [ALL_APIS]): string {
    const { chance, now } = this.#world;
    const token = type === 'pat' ? `dapi${chance.hex(32)}` : `eyJ${chance.hex(16)}.${chance.hex(48)}.${chance.hex(32)}`;
    this.tokens.set(token, { principal, type, scopes, expiresAt: now + lifeMs, revoked: false });
    return token;
  }

  /** The token in a header, valid or not. */
  bearer(authorization: string): Token | undefined {
    return this.tokens.get(/^Bearer (.+)$/.exec(authorization)?.[1] ?? '');
  }

  authenticate(authorization: string): Token {
    const { now, switches } = this.#world;
    if (!authorization.startsWith('Bearer ')) {
      throw apiError(401, 401, 'Credential was not sent or was of an unsupported type for this API.');
    }
    const token = this.bearer(authorization);
    if (!token || token.revoked) throw this.#refusal('Invalid access token.');
    if (token.expiresAt <= now) throw this.#refusal('Invalid Token');
    if (switches.refusesExpiringTokens && token.expiresAt - now <= 30_000) {
      throw this.#refusal('Token is expiring within 30 seconds');
    }
    return token;
  }

  #refusal(message: string): Refusal {
    switch (this.#world.switches.badTokenReply) {
      case 'json403':
        return apiError(403, 403, message);
      case 'html403':
        return new Refusal(message, htmlReply(403, `Error 403 ${message}`));
      case 'json401':
        return apiError(401, 'UNAUTHENTICATED', message);
    }
  }
}
