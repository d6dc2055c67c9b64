import { sharedCaller } from '../http/call';
import { declareEndpoint } from '../http/endpoints';
import { digitsIn, MalformedReply, textIn } from '../http/reply';
import type { Requester } from '../http/requester';
import { bearer, fitsInHeader, fixed } from './authenticator';
import type { Grant } from './refreshing';

/** Never taken from a discovery document, which could send the client secret to another host. */
const TOKEN = declareEndpoint({ operation: 'oidc/token', path: '/oidc/v1/token', effect: 'token' });

/** OAuth machine-to-machine: a service principal's id and secret buy a token. */
export function signInWithClientSecret(requester: Requester, clientId: string, clientSecret: string): Promise<Grant> {
  const basic = btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
  return requester.send(
    {
      endpoint: TOKEN,
      body: new URLSearchParams({ grant_type: 'client_credentials', scope: 'all-apis' }),
      read(reply) {
        const token = textIn(reply, 'access_token');
        if (!fitsInHeader(token)) throw new MalformedReply('has no valid access_token');
        return { authorization: bearer(token, clientSecret), lifetimeMs: Number(digitsIn(reply, 'expires_in')) * 1000 };
      },
    },
    sharedCaller(),
    fixed({ header: `Basic ${basic}`, secrets: [basic, clientSecret] }),
  );
}
