import { check } from '../http';
import { asText, type JsonObject, unlessEmpty } from '../json';
import { mayAccess, type Need, requireAccess } from '../model/permissions';
import type { Warehouse } from '../model/records';
import {
  createWarehouse,
  deleteWarehouse,
  editWarehouse,
  findWarehouse,
  startWarehouse,
  stopWarehouse,
} from '../model/warehouses';
import type { World } from '../model/world';
import { SIZE_CODES } from '../rules/warehouse-settings';
import { bodyOf, type Call, type Handler } from './call';
import { pageNewestFirst, pageSize } from './paging';

function accessibleWarehouse({ world, caller, target: id }: Call, need: Need): Warehouse {
  const warehouse = findWarehouse(world, id);
  requireAccess(world, { type: 'sql/warehouses', id }, caller, need);
  return warehouse;
}

function warehouseEntry({ origin, world }: Call, { id, settings, state, creator }: Warehouse): JsonObject {
  const { hostname } = new URL(origin);
  const path = `/sql/1.0/warehouses/${id}`;
  return {
    ...world.addedFields.warehouse,
    id,
    ...settings,
    state,
    creator_name: creator,
    // These three are not in the API's description, but in the service's replies.
    size: SIZE_CODES[asText(settings.cluster_size)],
    auto_resume: true,
    creator_id: 4_812_337_065_190_274,
    num_clusters: state === 'RUNNING' ? settings.min_num_clusters : 0,
    num_active_sessions: 0,
    health: state === 'RUNNING' ? { status: 'HEALTHY' } : undefined,
    jdbc_url: `jdbc:spark://${hostname}:443/default;transportMode=http;ssl=1;AuthMech=3;httpPath=${path};`,
    odbc_params: { hostname, path, protocol: 'https', port: 443 },
  };
}

function sentSettings(call: Call): JsonObject {
  const sent = bodyOf(call, 'WarehouseSpec');
  check(sent.max_num_clusters !== undefined, 'Missing required field: max_num_clusters');
  return sent;
}

const command =
  (need: Need, act: (world: World, warehouse: Warehouse) => void): Handler =>
  (call) => {
    act(call.world, accessibleWarehouse(call, need));
    return {};
  };

export const warehouseRoutes = {
  'POST /api/2.0/sql/warehouses': (call) => ({
    id: createWarehouse(call.world, sentSettings(call), call.caller.name).id,
  }),

  'GET /api/2.0/sql/warehouses': (call) => {
    const { world, caller } = call;
    const size = pageSize(call, world.switches.warehousePageCap);
    const visible = world.warehouses
      .listed()
      .filter(({ id }) => mayAccess(world, { type: 'sql/warehouses', id }, caller, 'view'));
    const { items, nextToken } = pageNewestFirst(call, 'warehouses', visible, size);
    return {
      warehouses: unlessEmpty(items.map((warehouse) => warehouseEntry(call, warehouse))),
      next_page_token: nextToken,
    };
  },

  'GET /api/2.0/sql/warehouses/{id}': (call) => {
    const { world, target } = call;
    const deleted =
      world.switches.deletedWarehouse === 'stateDeleted' ? world.deletedWarehouses.get(target) : undefined;
    return warehouseEntry(call, deleted ?? accessibleWarehouse(call, 'view'));
  },

  'POST /api/2.0/sql/warehouses/{id}/edit': (call) => {
    const { world } = call;
    const warehouse = accessibleWarehouse(call, 'manage');
    const kept = world.switches.warehouseEditOmissions === 'kept' ? warehouse.settings : {};
    editWarehouse(world, warehouse, { ...kept, ...sentSettings(call) });
    startWarehouse(world, warehouse);
    return {};
  },

  'POST /api/2.0/sql/warehouses/{id}/start': command('run', startWarehouse),
  'POST /api/2.0/sql/warehouses/{id}/stop': command('manage', stopWarehouse),
  'DELETE /api/2.0/sql/warehouses/{id}': command('manage', deleteWarehouse),
} satisfies Record<string, Handler>;
