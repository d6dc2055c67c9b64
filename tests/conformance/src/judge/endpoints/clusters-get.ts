import type { EndpointCase, Scene } from '../case';
import { ABSENT_CLUSTER, aRunningCluster, aStartingCluster, aStoppedCluster } from '../samples';

const get: Scene = { sdk: (id) => ['clusters.get', { cluster_id: id }], client: (api, id) => api.clusters.get(id) };

export default {
  route: 'GET /api/2.1/clusters/get',
  model: 'compute.ClusterDetails',
  scenes: {
    'a running cluster': {
      ...get,
      given: aRunningCluster,
      means: ({ cluster_id, state, num_workers, custom_tags }) => ({
        id: cluster_id,
        state,
        settings: { num_workers, custom_tags },
      }),
    },
    'a stopped cluster': {
      ...get,
      given: aStoppedCluster,
      means: ({ state, termination_reason, terminated_time }) => ({
        state,
        termination: { ...termination_reason, at: terminated_time },
      }),
    },
    'an absent cluster': { ...get, given: () => ABSENT_CLUSTER, fails: ['ResourceDoesNotExist', 'absorbed'] },
    'an expired cluster': {
      ...get,
      given(workspace) {
        const id = aStartingCluster(workspace);
        workspace.ui.expireCluster(id);
        return id;
      },
      fails: ['InvalidState', 'absorbed'],
    },
  },
} satisfies EndpointCase;
