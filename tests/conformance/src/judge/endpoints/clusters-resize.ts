import type { EndpointCase, Scene } from '../case';
import { aRunningCluster, aStoppedCluster } from '../samples';

const call: Scene = {
  sdk: (id) => ['clusters.resize', { cluster_id: id, num_workers: 0 }],
  client: (api, id) => api.clusters.resize(id, { num_workers: 0 }),
};

export default {
  route: 'POST /api/2.1/clusters/resize',
  scenes: {
    'a running cluster': { ...call, given: aRunningCluster },
    'a stopped cluster': { ...call, given: aStoppedCluster, fails: ['InvalidState', 'invalidState'] },
  },
} satisfies EndpointCase;
