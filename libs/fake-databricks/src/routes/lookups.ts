import { unlessEmpty } from '../json';
import { defaultNodeType } from '../rules/cluster-settings';
import type { Handler } from './call';

/** Neither list is paged, and neither takes a name. */
export const lookupRoutes = {
  'GET /api/2.0/policies/clusters/list': ({ world }) => ({
    policies: unlessEmpty(
      [...world.policies].map(([id, { name, rules }]) => ({
        policy_id: id,
        name,
        definition: JSON.stringify(rules),
        is_default: false,
      })),
    ),
  }),

  'GET /api/2.0/instance-pools/list': ({ world }) => ({
    instance_pools: unlessEmpty(
      [...world.pools].map(([id, name]) => ({
        instance_pool_id: id,
        instance_pool_name: name,
        node_type_id: defaultNodeType(world.cloud),
        idle_instance_autotermination_minutes: 60,
        state: 'ACTIVE',
      })),
    ),
  }),
} satisfies Record<string, Handler>;
