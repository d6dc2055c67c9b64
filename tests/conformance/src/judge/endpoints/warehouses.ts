import assert from 'node:assert/strict';
import { collect } from '../../collect';
import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aWarehouse, warehouse } from '../samples';

const create: Scene = {
  sdk: () => ['warehouses.create', warehouse],
  client: (api) => api.warehouses.create(warehouse),
};

const byId = (action: 'get' | 'stop' | 'delete'): Scene => ({
  sdk: (id) => [`warehouses.${action}`, { id }],
  client: (api, id) => api.warehouses[action](id),
});

const edit: Scene = {
  sdk: (id) => ['warehouses.edit', { ...warehouse, id }],
  client: (api, id) => api.warehouses.edit(id, warehouse),
};

const stop: Scene = {
  ...byId('stop'),
  differences: [
    {
      what: 'A warehouse is stopped with {} for a body, and not with none',
      why: 'it is the same empty message, in the form of every other POST',
      rewrite: (requests) =>
        requests.map((request) => (request.route.endsWith('/stop') ? { ...request, body: {} } : request)),
    },
  ],
};

const presentAndAbsent = (scene: Scene, outcome: 'absorbed' | 'notFound'): Record<string, Scene> => ({
  'a warehouse': { given: aWarehouse, ...scene },
  'an absent warehouse': {
    ...scene,
    given: () => ABSENT_ID,
    means: undefined,
    fails: ['ResourceDoesNotExist', outcome],
  },
});

const details = ({ id, state, creator_name, name, tags, auto_stop_mins, enable_photon }) => ({
  id,
  state,
  creator: creator_name,
  settings: { name, tags, auto_stop_mins, enable_photon },
});

const get: Scene = {
  ...byId('get'),
  async given(workspace, clock) {
    const id = aWarehouse(workspace);
    await clock.advance(workspace.timings.warehouseStartMs);
    return id;
  },
  means: details,
};

const undocumented = ['auto_resume', 'creator_id', 'size'];

export default [
  {
    route: 'POST /api/2.0/sql/warehouses',
    model: 'sql.CreateWarehouseResponse',
    scenes: {
      'a warehouse': { ...create, means: ({ id }) => id },
      'a taken name': { ...create, given: aWarehouse, fails: ['ResourceAlreadyExists', 'alreadyExists'] },
    },
  },
  {
    route: 'GET /api/2.0/sql/warehouses',
    model: 'sql.ListWarehousesResponse',
    undocumented,
    scenes: {
      'two pages': {
        given({ ui, switches }) {
          switches.warehousePageCap = 2;
          for (const name of 'abc') ui.createWarehouse({ ...warehouse, name });
        },
        sdk: () => ['warehouses.list'],
        client: (api) => collect(api.warehouses.list()),
        means(all) {
          assert.equal(all.length, 3);
          return all.map(details);
        },
      },
    },
  },
  {
    route: 'GET /api/2.0/sql/warehouses/{id}',
    model: 'sql.GetWarehouseResponse',
    undocumented,
    scenes: presentAndAbsent(get, 'absorbed'),
  },
  { route: 'POST /api/2.0/sql/warehouses/{id}/edit', scenes: presentAndAbsent(edit, 'notFound') },
  { route: 'POST /api/2.0/sql/warehouses/{id}/stop', scenes: presentAndAbsent(stop, 'absorbed') },
  { route: 'DELETE /api/2.0/sql/warehouses/{id}', scenes: presentAndAbsent(byId('delete'), 'absorbed') },
] satisfies EndpointCase[];
