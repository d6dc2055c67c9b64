import type { Controller, Manager } from '@brickyard/runtime';
import { Access } from './connection/access';
import type { Connections } from './connection/connections';
import { DeclaredConnections } from './connection/declared-connections';
import { defaultTenancy, type Tenancy } from './connection/tenancy';
import { buildKinds } from './kinds';
import type { Environment } from './lifecycle/environment';
import { addManagedKind } from './lifecycle/lifecycle';
import { MissingObjects } from './lifecycle/missing';
import { abandonedCounter } from './metrics/abandoned';
import { watchObjects } from './metrics/watch-objects';
import { addPathController } from './path/controller';
import { ReferenceGraph } from './references/graph';
import { Lookups } from './references/lookups';
import { addRunController } from './run/controller';
import { addSecretScopeController } from './secret-scope/controller';
import { taggedAdapter } from './tagged/adapter';
import type { Timings } from './timings';
import { addWorkspaceControllers } from './workspace/controller';

export interface ControllerSettings {
  readonly instanceId: string;
  readonly connections: Connections;
  readonly timings: Timings;
  readonly surveyFrom?: number;
  readonly tenancy?: Partial<Tenancy>;
  readonly concurrencyOf: (kind: string) => number;
}

export function addControllers(manager: Manager, settings: ControllerSettings): void {
  const { instanceId, connections, timings, concurrencyOf, surveyFrom = 20 } = settings;
  const tenancy = { ...defaultTenancy, ...settings.tenancy };
  const declared = new DeclaredConnections(manager, connections, { tenancy, timings });
  const environment: Environment = {
    manager,
    instanceId,
    timings,
    concurrencyOf,
    surveyFrom,
    checkShare: connections.rateLimitScale / 3,
    access: new Access(manager, connections, declared, tenancy),
    abandoned: abandonedCounter(manager.registry),
    missing: new MissingObjects(manager),
    references: new ReferenceGraph(),
    lookups: new Lookups(manager.clock),
  };

  addWorkspaceControllers(environment, declared, tenancy.sharedWorkspaces);
  buildKinds<unknown, Controller>({
    tagged: (kind) => {
      const { cache, controller } = addManagedKind(environment, taggedAdapter(kind));
      // While a listing watches a resting object, a pass of low priority is left out.
      environment.access.onLabelChange(cache, ({ metadata }) => controller.enqueue(metadata, 'high'));
      return controller;
    },
    atPath: (store) => addPathController(environment, store),
    run: (jobs) => addRunController(environment, jobs),
    secretScope: () => addSecretScopeController(environment),
  });
  watchObjects(manager, tenancy);
}
