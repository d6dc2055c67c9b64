import assert from 'node:assert/strict';
import type { EndpointCase, Scene } from '../case';
import { ABSENT_CLUSTER, aStartingCluster, libraries } from '../samples';

const call: Scene = {
  sdk: (id) => ['libraries.cluster_status', { cluster_id: id }],
  client: (api, id) => api.libraries.status(id),
};

export default {
  route: 'GET /api/2.0/libraries/cluster-status',
  model: 'compute.ClusterLibraryStatuses',
  scenes: {
    'one installed and one failed': {
      ...call,
      given: async (workspace, clock) => {
        const id = aStartingCluster(workspace);
        workspace.ui.failLibrary('requests');
        workspace.ui.installLibraries(id, libraries);
        await clock.advance(60_000);
        return id;
      },
      means(statuses) {
        assert.deepEqual(
          statuses.map(({ status }) => status),
          ['FAILED', 'INSTALLED'],
        );
        return statuses.map(({ library, status, messages = [] }) => ({ library, status, messages }));
      },
    },
    'an absent cluster': { ...call, given: () => ABSENT_CLUSTER, fails: ['InvalidParameterValue', 'notFound'] },
  },
} satisfies EndpointCase;
