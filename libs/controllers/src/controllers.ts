import { clusterResource, jobResource, runResource, secretScopeResource } from '@brickyard/api';
import { cacheRules, controllerRules, type Manager, type PolicyRule } from '@brickyard/runtime';
import { clusterAdapter } from './cluster/adapter';
import type { Connections } from './connection/connections';
import { jobAdapter } from './job/adapter';
import { definitionRules } from './lifecycle/finalizer';
import { addManagedKind } from './lifecycle/lifecycle';
import { ReferenceGraph } from './references/graph';
import { addRunController } from './run/controller';
import { addSecretScopeController, secretResource } from './secret-scope/controller';
import type { Timings } from './timings';

export interface ControllerSettings {
  readonly instanceId: string;
  readonly connections: Connections;
  readonly timings: Timings;
  readonly concurrencyOf: (kind: string) => number;
}

export function addControllers(manager: Manager, settings: ControllerSettings): void {
  const environment = { ...settings, manager, references: new ReferenceGraph() };
  const jobs = addManagedKind(environment, jobAdapter());
  addManagedKind(environment, clusterAdapter());
  addSecretScopeController(environment);
  addRunController(environment, jobs.controller);
}

const types = [jobResource, runResource, clusterResource, secretScopeResource];

/** All that the controllers do in Kubernetes. The shipped ClusterRole is generated from this. */
export const managerRules: readonly PolicyRule[] = [
  ...types.flatMap((type) => controllerRules(type)),
  ...definitionRules(types),
  ...cacheRules(secretResource),
  // For ttlSecondsAfterFinished.
  { apiGroups: [runResource.group], resources: [runResource.plural], verbs: ['delete'] },
  // Its uid is the default instance id.
  { apiGroups: [''], resources: ['namespaces'], resourceNames: ['kube-system'], verbs: ['get'] },
];
