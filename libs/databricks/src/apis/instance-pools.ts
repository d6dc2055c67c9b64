import type { Send } from '../http/call';
import { endpointsOf } from '../http/endpoints';
import { listing } from '../http/pages';
import { objectsIn, textIn } from '../http/reply';

export interface InstancePoolsApi {
  list(): AsyncIterable<{ readonly id: string; readonly name: string }>;
}

const LIST = endpointsOf('2.0')('instance-pools/list', 'read');

export function instancePoolsApi(send: Send): InstancePoolsApi {
  return {
    list: () =>
      listing(send, {
        endpoint: LIST,
        read: (reply) =>
          objectsIn(reply, 'instance_pools')
            .filter(({ state }) => state !== 'DELETED')
            .map((pool) => ({ id: textIn(pool, 'instance_pool_id'), name: textIn(pool, 'instance_pool_name') })),
      }),
  };
}
