import assert from 'node:assert/strict';
import { collect } from '../../collect';
import type { EndpointCase, Scene } from '../case';
import { ABSENT_CLUSTER, aRunningCluster, aStartingCluster, aStoppedCluster, cluster } from '../samples';

const create: Scene = {
  sdk: (spec) => ['clusters.create', spec],
  client: (api, spec) => api.clusters.create(spec),
};

const get: Scene = { sdk: (id) => ['clusters.get', { cluster_id: id }], client: (api, id) => api.clusters.get(id) };

const edit: Scene = {
  sdk: (id) => ['clusters.edit', { ...cluster, cluster_id: id }],
  client: (api, id) => api.clusters.edit(id, cluster),
};

const resize: Scene = {
  sdk: (id) => ['clusters.resize', { cluster_id: id, num_workers: 0 }],
  client: (api, id) => api.clusters.resize(id, { num_workers: 0 }),
};

const start: Scene = {
  sdk: (id) => ['clusters.start', { cluster_id: id }],
  client: (api, id) => api.clusters.start(id),
};

const restart: Scene = {
  sdk: (id) => ['clusters.restart', { cluster_id: id }],
  client: (api, id) => api.clusters.restart(id),
};

const terminate: Scene = {
  sdk: (id) => ['clusters.delete', { cluster_id: id }],
  client: (api, id) => api.clusters.terminate(id),
};

const remove: Scene = {
  sdk: (id) => ['clusters.permanent_delete', { cluster_id: id }],
  client: (api, id) => api.clusters.permanentDelete(id),
};

export default [
  {
    route: 'POST /api/2.1/clusters/create',
    model: 'compute.CreateClusterResponse',
    scenes: {
      'a cluster': { ...create, given: () => cluster, means: ({ cluster_id }) => cluster_id },
      'too short an idle time': {
        ...create,
        given: () => ({ ...cluster, autotermination_minutes: 1 }),
        fails: ['InvalidParameterValue', 'rejected'],
      },
    },
  },
  {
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
  },
  {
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
  },
  {
    route: 'POST /api/2.1/clusters/edit',
    scenes: {
      'a running cluster': { ...edit, given: aRunningCluster },
      'a starting cluster': { ...edit, given: aStartingCluster, fails: ['InvalidState', 'invalidState'] },
    },
  },
  {
    route: 'POST /api/2.1/clusters/resize',
    scenes: {
      'a running cluster': { ...resize, given: aRunningCluster },
      'a stopped cluster': { ...resize, given: aStoppedCluster, fails: ['InvalidState', 'invalidState'] },
    },
  },
  {
    route: 'POST /api/2.1/clusters/start',
    scenes: {
      'a stopped cluster': { ...start, given: aStoppedCluster },
      'a running cluster': { ...start, given: aRunningCluster, fails: ['InvalidState', 'invalidState'] },
    },
  },
  { route: 'POST /api/2.1/clusters/restart', scenes: { 'a running cluster': { ...restart, given: aRunningCluster } } },
  {
    route: 'POST /api/2.1/clusters/delete',
    scenes: {
      'a running cluster': { ...terminate, given: aRunningCluster },
      'an absent cluster': { ...terminate, given: () => ABSENT_CLUSTER, fails: ['InvalidParameterValue', 'absorbed'] },
    },
  },
  {
    route: 'POST /api/2.1/clusters/permanent-delete',
    scenes: {
      'a running cluster': { ...remove, given: aRunningCluster },
      'an absent cluster': { ...remove, given: () => ABSENT_CLUSTER, fails: ['InvalidParameterValue', 'absorbed'] },
    },
  },
] satisfies EndpointCase[];
