import { clusterResource, MAX_CLUSTER_TAGS } from '@brickyard/api';
import type { JsonObject } from '@brickyard/databricks';
import { keyOf } from '@brickyard/runtime';
import { pageUrl, type Workspace } from '../connection/connect';
import type { Adapter } from '../lifecycle/adapter';
import { ownerInTags, ownerOf, refuseForgery, refuseTooManyTags, withOwnerTags } from '../lifecycle/marks';
import { TagSearch } from '../lifecycle/tag-search';
import { requestBody } from '../settings/merge';
import { textOf } from '../settings/shape';
import { type ClusterPass, type RemoteCluster, TAGS } from './cluster';
import { clusterLibraries } from './libraries';
import { clusterPower, clusterState, stopReplacement } from './power';
import { clusterSettings } from './settings';

async function get({ api }: Workspace, id: string): Promise<RemoteCluster | undefined> {
  const cluster = await api.clusters.get(id);
  if (!cluster) return undefined;
  const isAllPurpose = ['API', 'UI', undefined].includes(cluster.source);
  // The cluster of a job inherits that job's tags, which say nothing about who owns the cluster.
  return isAllPurpose
    ? { ...cluster, owner: ownerInTags(cluster.settings, TAGS) }
    : { ...cluster, owner: undefined, managedBy: `Databricks itself, as a ${cluster.source ?? ''} cluster` };
}

function bodyOf({ spec, object }: ClusterPass): JsonObject {
  return { cluster_name: keyOf(object.metadata), ...requestBody(spec.settings, spec.extraSettings) };
}

export function clusterAdapter(): Adapter<ClusterPass, RemoteCluster, JsonObject> {
  const search = new TagSearch({ tagsField: TAGS, nameField: 'cluster_name', list: (api) => api.clusters.list(), get });
  return {
    type: clusterResource,
    noun: 'cluster',
    // Settings come before power, so that a stopped cluster is edited before it is started.
    facets: [clusterSettings, clusterLibraries, clusterPower, clusterState, search.twins],
    url: (pin, id) => pageUrl(pin, 'compute', 'clusters', id),
    get,
    find: (workspace, pass) => search.find(workspace, pass, textOf(bodyOf(pass), 'cluster_name')),
    create: ({ api }, request) => api.clusters.create(request),

    afterReplacement(subject) {
      subject.pass.record({ libraries: undefined, startAttempts: undefined, restartRequest: undefined });
      return stopReplacement(subject);
    },

    render(pass) {
      const body = bodyOf(pass);
      const refusal = refuseForgery(body) ?? refuseTooManyTags(body, TAGS, MAX_CLUSTER_TAGS);
      return refusal ?? { kind: 'rendered', desired: withOwnerTags(body, TAGS, ownerOf(pass)) };
    },

    async remove({ workspace, remote }) {
      await workspace.api.clusters.permanentDelete(remote.id);
      return 'removed';
    },
  };
}
