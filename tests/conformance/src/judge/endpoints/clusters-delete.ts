import type { EndpointCase, Scene } from '../case';
import { ABSENT_CLUSTER, aRunningCluster } from '../samples';

const call: Scene = {
  sdk: (id) => ['clusters.delete', { cluster_id: id }],
  client: (api, id) => api.clusters.terminate(id),
};

export default {
  route: 'POST /api/2.1/clusters/delete',
  scenes: {
    'a running cluster': { ...call, given: aRunningCluster },
    'an absent cluster': { ...call, given: () => ABSENT_CLUSTER, fails: ['InvalidParameterValue', 'absorbed'] },
  },
} satisfies EndpointCase;
