import { asText, type JsonObject, omit, unlessEmpty } from '../json';
import {
  createCluster,
  editCluster,
  findCluster,
  removeCluster,
  resizeCluster,
  restartCluster,
  startCluster,
  terminateCluster,
  USER_REQUEST,
} from '../model/clusters';
import { isUp } from '../model/libraries';
import { mayAccess, type Need, requireAccess } from '../model/permissions';
import type { Cluster } from '../model/records';
import type { World } from '../model/world';
import { bodyOf, type Call, type Handler, textParameter } from './call';
import { pageNewestFirst, pageSize } from './paging';

/** What only a cluster with machines has. It differs after each launch and resize. */
function machinesOf({ id, workers, sparkContextId = '0' }: Cluster): JsonObject {
  const node = (index: number): JsonObject => ({
    node_id: `${sparkContextId}-${index}`,
    instance_id: `${id}-${index}`,
    private_ip: `10.0.${index >> 8}.${index & 255}`,
  });
  return {
    spark_context_id: BigInt(sparkContextId),
    jdbc_port: 10_000,
    driver: node(0),
    executors: unlessEmpty(Array.from({ length: Math.min(workers, 1000) }, (_, index) => node(index + 1))),
    cluster_cores: 4 * (workers + 1),
    cluster_memory_mb: 16_384 * (workers + 1),
  };
}

function stateMessage({ state, termination }: Cluster): string {
  if (termination) return `The cluster was terminated: ${termination.code}.`;
  return state === 'RUNNING' ? '' : 'Finding instances for new nodes, acquiring more instances if necessary';
}

function clusterEntry(world: World, cluster: Cluster): JsonObject {
  const { id, settings, termination, creator } = cluster;
  return {
    ...world.addedFields.cluster,
    ...settings,
    num_workers: settings.autoscale ? cluster.workers : settings.num_workers,
    cluster_id: id,
    creator_user_name: creator,
    cluster_source: cluster.source,
    state: cluster.state,
    state_message: stateMessage(cluster),
    termination_reason: termination && { ...termination },
    default_tags: {
      Vendor: 'Databricks',
      Creator: creator,
      ClusterName: settings.cluster_name,
      ClusterId: id,
      Name: `workerenv-${world.workspaceId}-worker`,
    },
    start_time: cluster.createdAt,
    last_restarted_time: cluster.launchedAt,
    last_state_loss_time: cluster.restarts + cluster.starts > 0 ? cluster.launchedAt : 0,
    terminated_time: cluster.terminatedAt,
    ...(isUp(cluster) ? machinesOf(cluster) : {}),
  };
}

function passesFilters({ query }: Call, cluster: Cluster): boolean {
  return Object.entries({
    'filter_by.cluster_sources': cluster.source,
    'filter_by.cluster_states': cluster.state,
    'filter_by.is_pinned': String(cluster.pinned),
    'filter_by.policy_id': asText(cluster.settings.policy_id),
  }).every(([filter, value]) => !query.has(filter) || query.getAll(filter).includes(value));
}

function accessibleCluster({ world, caller }: Call, id: string, need: Need): Cluster {
  const cluster = findCluster(world, id);
  requireAccess(world, { type: 'clusters', id }, caller, need);
  return cluster;
}

export function clusterCommand(
  message: string,
  act: (world: World, cluster: Cluster, rest: JsonObject) => void,
  need: Need = 'manage',
): Handler {
  return (call) => {
    const body = bodyOf(call, message);
    act(call.world, accessibleCluster(call, asText(body.cluster_id), need), omit(body, ['cluster_id']));
    return {};
  };
}

export const clusterRoutes = {
  'POST /api/2.1/clusters/create': (call) => {
    const cluster = createCluster(call.world, bodyOf(call, 'ClusterSpec'), call.caller.name, 'API');
    return { cluster_id: cluster.id };
  },

  'GET /api/2.1/clusters/get': (call) => {
    const { world } = call;
    const cluster = accessibleCluster(call, textParameter(call, 'cluster_id'), 'view');
    return { ...clusterEntry(world, cluster), spec: cluster.spec };
  },

  'GET /api/2.1/clusters/list': (call) => {
    const { world } = call;
    const size = pageSize(call, 20, world.switches.clusterPageCap);
    const matching = world.clusters
      .listed()
      .filter(({ id }) => mayAccess(world, { type: 'clusters', id }, call.caller, 'view'))
      .filter((cluster) => passesFilters(call, cluster));
    const { items, nextToken = '' } = pageNewestFirst(call, 'clusters', matching, size);
    return { clusters: unlessEmpty(items.map((cluster) => clusterEntry(world, cluster))), next_page_token: nextToken };
  },

  'POST /api/2.1/clusters/edit': clusterCommand('EditCluster', editCluster),
  'POST /api/2.1/clusters/resize': clusterCommand('ResizeCluster', resizeCluster),
  'POST /api/2.1/clusters/start': clusterCommand('ClusterId', startCluster, 'run'),
  'POST /api/2.1/clusters/restart': clusterCommand('ClusterId', restartCluster, 'run'),
  'POST /api/2.1/clusters/delete': clusterCommand(
    'ClusterId',
    (world, cluster) => terminateCluster(world, cluster, USER_REQUEST),
    'run',
  ),
  'POST /api/2.1/clusters/permanent-delete': clusterCommand('ClusterId', removeCluster),
} satisfies Record<string, Handler>;
