import type { EndpointCase, Scene } from '../case';
import { ABSENT_CLUSTER, aRunningCluster, libraries } from '../samples';

const call: Scene = {
  sdk: (id) => ['libraries.uninstall', { cluster_id: id, libraries }],
  client: (api, id) => api.libraries.uninstall(id, libraries),
};

export default {
  route: 'POST /api/2.0/libraries/uninstall',
  scenes: {
    'two libraries': { ...call, given: aRunningCluster },
    'an absent cluster': { ...call, given: () => ABSENT_CLUSTER, fails: ['InvalidParameterValue', 'notFound'] },
  },
} satisfies EndpointCase;
