import type { Clock } from '@brickyard/clock';
import { ConfigError } from '../errors';
import type { Requester } from '../http/requester';
import { type Authenticator, bearer, fitsInHeader, fixed } from './authenticator';
import { signInWithClientSecret } from './oauth';
import { RefreshingAuthenticator } from './refreshing';

export type Credentials =
  | { readonly type: 'token'; readonly token: string }
  | { readonly type: 'oauth'; readonly clientId: string; readonly clientSecret: string };

/** Databricks' name for each way of signing in. */
export const AUTH_TYPES: Record<Credentials['type'], string> = { token: 'pat', oauth: 'oauth-m2m' };

export function checkCredentials(credentials: Credentials): void {
  const parts: Record<string, string> =
    credentials.type === 'token'
      ? { token: credentials.token }
      : { 'client id': credentials.clientId, 'client secret': credentials.clientSecret };
  for (const [name, value] of Object.entries(parts)) {
    if (value === '') throw new ConfigError(`The Databricks ${name} is empty`);
    if (!fitsInHeader(value)) {
      throw new ConfigError(
        `The Databricks ${name} holds a space, a line break or a character outside ASCII; copy it again`,
      );
    }
  }
}

export function authenticatorFor(credentials: Credentials, requester: Requester, clock: Clock): Authenticator {
  switch (credentials.type) {
    case 'token':
      return fixed(bearer(credentials.token));
    case 'oauth':
      return new RefreshingAuthenticator(clock, () =>
        signInWithClientSecret(requester, credentials.clientId, credentials.clientSecret),
      );
  }
}
