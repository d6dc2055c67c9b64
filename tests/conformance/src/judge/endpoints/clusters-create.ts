import type { EndpointCase, Scene } from '../case';
import { cluster } from '../samples';

const call: Scene = {
  sdk: (spec) => ['clusters.create', spec],
  client: (api, spec) => api.clusters.create(spec),
};

export default {
  route: 'POST /api/2.1/clusters/create',
  model: 'compute.CreateClusterResponse',
  scenes: {
    'a cluster': { ...call, given: () => cluster, means: ({ cluster_id }) => cluster_id },
    'too short an idle time': {
      ...call,
      given: () => ({ ...cluster, autotermination_minutes: 1 }),
      fails: ['InvalidParameterValue', 'rejected'],
    },
  },
} satisfies EndpointCase;
