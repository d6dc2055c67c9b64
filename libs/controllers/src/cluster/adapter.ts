import { clusterResource, MAX_CLUSTER_TAGS } from '@brickyard/api';
import { ownerInTags } from '../lifecycle/tags';
import { writtenPart } from '../records/object-record';
import type { TaggedKind } from '../tagged/adapter';
import { type ClusterPass, type RemoteCluster, TAGS } from './cluster';
import { clusterLibraries, describeLibraries } from './libraries';
import { clusterPower, clusterState, stopReplacement } from './power';
import { clusterSettings } from './settings';

const SIZE_FIELDS = ['num_workers', 'autoscale'];

export const clusters: TaggedKind<ClusterPass, RemoteCluster> = {
  type: clusterResource,
  noun: 'cluster',
  page: ['compute', 'clusters'],
  nameField: 'cluster_name',
  tagsPath: TAGS,
  mostTags: MAX_CLUSTER_TAGS,
  permissionsType: 'clusters',
  // Settings come before power, so that a stopped cluster is edited before it is started.
  facets: [clusterSettings, clusterLibraries, clusterPower, clusterState],
  // Each takes the other's place, so leaving one to Databricks leaves both.
  ignored: (paths) => (paths.some((path) => SIZE_FIELDS.includes(path)) ? [...paths, ...SIZE_FIELDS] : paths),
  recordedFields: ({ applied, libraries }) => ({
    applied: writtenPart(applied),
    libraries: libraries?.map(({ name, hash }) => ({ name, hash })),
  }),
  list: (api) => api.clusters.list(),
  create: ({ api }, body) => api.clusters.create(body),
  describeNew: ({ spec }) => ({
    ...describeLibraries(spec.libraries ?? []),
    notes: ['Creating a cluster starts it.'],
  }),

  async get({ api }, id) {
    const cluster = await api.clusters.get(id);
    if (!cluster) return undefined;
    const isAllPurpose = ['API', 'UI', undefined].includes(cluster.source);
    // The cluster of a job inherits that job's tags, which say nothing about who owns the cluster.
    return isAllPurpose
      ? { ...cluster, owner: ownerInTags(cluster.settings, TAGS) }
      : { ...cluster, owner: undefined, managedBy: `Databricks itself, as a ${cluster.source ?? ''} cluster` };
  },

  afterReplacement(subject) {
    subject.pass.record({
      libraries: undefined,
      libraryReplacedAfter: undefined,
      startAttempts: undefined,
      restartRequest: undefined,
    });
    return stopReplacement(subject);
  },

  async remove({ workspace, remote }) {
    await workspace.api.clusters.permanentDelete(remote.id);
    return 'removed';
  },
};
