import type { EndpointCase, Scene } from '../case';
import { aRunningCluster, aStartingCluster, cluster } from '../samples';

const call: Scene = {
  sdk: (id) => ['clusters.edit', { ...cluster, cluster_id: id }],
  client: (api, id) => api.clusters.edit(id, cluster),
};

export default {
  route: 'POST /api/2.1/clusters/edit',
  scenes: {
    'a running cluster': { ...call, given: aRunningCluster },
    'a starting cluster': { ...call, given: aStartingCluster, fails: ['InvalidState', 'invalidState'] },
  },
} satisfies EndpointCase;
