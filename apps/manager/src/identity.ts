import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import {
  type KubeApi,
  type KubeObject,
  type ManagerOptions,
  type ResourceType,
  StartupError,
} from '@brickyard/runtime';
import type { Flags } from './flags';

const NAMESPACES: ResourceType = {
  group: '',
  version: 'v1',
  kind: 'Namespace',
  plural: 'namespaces',
  namespaced: false,
};
const POD_NAMESPACE_FILE = '/var/run/secrets/kubernetes.io/serviceaccount/namespace';

/** It is unique to a cluster, and for that very reason does not survive a rebuild. */
export async function defaultInstanceId(kube: KubeApi, signal: AbortSignal): Promise<string> {
  const refuse = (cause: string): never => {
    throw new StartupError(
      `cannot take the instance id from the namespace kube-system (${cause}); check the connection and the RBAC in config/rbac, or set --instance-id`,
    );
  };
  const namespace = await kube
    .get<KubeObject>(NAMESPACES, { name: 'kube-system' }, { signal })
    .catch((error: unknown) => refuse((error as Error).message));
  return namespace?.metadata.uid ?? refuse('it does not exist');
}

export async function leaderElectionOf(flags: Flags): Promise<ManagerOptions['leaderElection']> {
  if (!flags.leaderElect) return undefined;
  const namespace = flags.namespace ?? (await readFile(POD_NAMESPACE_FILE, 'utf8').catch(() => 'default')).trim();
  return { namespace, name: flags.leaderElectionId, identity: `${hostname()}_${randomUUID()}` };
}
