import { unlessNotFound } from '../errors';
import { absenceOf, absenceOfOnly } from '../http/absence';
import type { Send } from '../http/call';
import { declareEndpoint, below } from '../http/endpoints';
import { listing } from '../http/pages';
import { checkSameId, nothing, objectsIn, optionalText, textIn } from '../http/reply';
import { type JsonObject, omit } from '../json';

export interface WarehouseDetails {
  readonly id: string;
  /** Without what only describes the warehouse's present state. */
  readonly settings: JsonObject;
  readonly state: string;
  readonly creator?: string;
}

export interface WarehousesApi {
  /** Also starts it. */
  create(spec: JsonObject): Promise<string>;
  /** Undefined too once its state is DELETED, but not while it is DELETING. */
  get(id: string): Promise<WarehouseDetails | undefined>;
  list(): AsyncIterable<WarehouseDetails>;
  /** Starts it, even if it was stopped. */
  edit(id: string, spec: JsonObject): Promise<void>;
  stop(id: string): Promise<void>;
  delete(id: string): Promise<void>;
}

const path = '/api/2.0/sql/warehouses';
const CREATE = declareEndpoint({ operation: 'warehouses/create', path, effect: 'once' });
const GET = declareEndpoint({ operation: 'warehouses/get', path, effect: 'read' });
const LIST = declareEndpoint({ operation: 'warehouses/list', path, effect: 'read' });
const EDIT = declareEndpoint({ operation: 'warehouses/edit', path, effect: 'once' });
const STOP = declareEndpoint({ operation: 'warehouses/stop', path, effect: 'repeatable' });
const DELETE = declareEndpoint({ operation: 'warehouses/delete', path, method: 'DELETE', effect: 'repeatable' });

export const READ_ONLY_WAREHOUSE_FIELDS = [
  'creator_name',
  'health',
  'id',
  'jdbc_url',
  'num_active_sessions',
  'num_clusters',
  'odbc_params',
  'state',
];

export function warehousesApi(send: Send): WarehousesApi {
  return {
    create: (spec) => send({ endpoint: CREATE, body: spec, read: (reply) => textIn(reply, 'id') }),
    async get(id) {
      const read = (reply: JsonObject): WarehouseDetails | undefined => {
        checkSameId(textIn(reply, 'id'), id);
        return exists(reply) ? readWarehouse(reply) : undefined;
      };
      return unlessNotFound(send({ endpoint: below(GET, id), read, isAbsence: absenceOfOnly('warehouse', id) }));
    },
    list: () =>
      listing(send, {
        endpoint: LIST,
        read: (reply) => objectsIn(reply, 'warehouses').filter(exists).map(readWarehouse),
      }),
    edit: async (id, spec) =>
      send({ endpoint: below(EDIT, id, 'edit'), body: spec, read: nothing, isAbsence: absenceOf('warehouse', id) }),
    stop: async (id) =>
      unlessNotFound(
        send({ endpoint: below(STOP, id, 'stop'), body: {}, read: nothing, isAbsence: absenceOfOnly('warehouse', id) }),
      ),
    delete: async (id) =>
      unlessNotFound(send({ endpoint: below(DELETE, id), read: nothing, isAbsence: absenceOfOnly('warehouse', id) })),
  };
}

function exists(warehouse: JsonObject): boolean {
  return warehouse.state !== 'DELETED';
}

function readWarehouse(warehouse: JsonObject): WarehouseDetails {
  return {
    id: textIn(warehouse, 'id'),
    settings: omit(warehouse, READ_ONLY_WAREHOUSE_FIELDS),
    state: textIn(warehouse, 'state'),
    creator: optionalText(warehouse.creator_name),
  };
}
