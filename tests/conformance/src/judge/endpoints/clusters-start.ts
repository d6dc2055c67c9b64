import type { EndpointCase, Scene } from '../case';
import { aRunningCluster, aStoppedCluster } from '../samples';

const call: Scene = {
  sdk: (id) => ['clusters.start', { cluster_id: id }],
  client: (api, id) => api.clusters.start(id),
};

export default {
  route: 'POST /api/2.1/clusters/start',
  scenes: {
    'a stopped cluster': { ...call, given: aStoppedCluster },
    'a running cluster': { ...call, given: aRunningCluster, fails: ['InvalidState', 'invalidState'] },
  },
} satisfies EndpointCase;
