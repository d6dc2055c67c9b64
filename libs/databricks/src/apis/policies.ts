import type { Send } from '../http/call';
import { endpointsOf } from '../http/endpoints';
import { listing } from '../http/pages';
import { objectsIn, textIn } from '../http/reply';

export interface PoliciesApi {
  list(): AsyncIterable<{ readonly id: string; readonly name: string }>;
}

const LIST = endpointsOf('2.0')('policies/clusters/list', 'read');

export function policiesApi(send: Send): PoliciesApi {
  return {
    list: () =>
      listing(send, {
        endpoint: LIST,
        read: (reply) =>
          objectsIn(reply, 'policies').map((policy) => ({
            id: textIn(policy, 'policy_id'),
            name: textIn(policy, 'name'),
          })),
      }),
  };
}
