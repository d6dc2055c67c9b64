import assert from 'node:assert/strict';
import { collect } from '../../collect';
import type { EndpointCase } from '../case';
import { aStartingCluster } from '../samples';

export default {
  route: 'GET /api/2.1/clusters/list',
  model: 'compute.ListClustersResponse',
  scenes: {
    'two pages': {
      given: (workspace) => Array.from({ length: 101 }, () => aStartingCluster(workspace)),
      sdk: () => ['clusters.list', { page_size: 100, filter_by: { cluster_sources: ['API', 'UI'] } }],
      client: (api) => collect(api.clusters.list()),
      means: (clusters, ids) => {
        assert.deepEqual(clusters.map(({ cluster_id }) => cluster_id).sort(), ids.toSorted());
        return clusters.map(({ cluster_id, state }) => ({ id: cluster_id, state }));
      },
    },
  },
} satisfies EndpointCase;
