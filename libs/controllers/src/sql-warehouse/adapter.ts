import { MAX_WAREHOUSE_TAGS, sqlWarehouseResource } from '@brickyard/api';
import { ownerInTags } from '../lifecycle/tags';
import { writtenPart } from '../records/object-record';
import type { TaggedKind } from '../tagged/adapter';
import { refuseTakenName } from '../tagged/taken-name';
import { fittingName } from './name';
import { createBody } from './omissions';
import { requestedStop, stopReplacement, warehouseState } from './power';
import { warehouseSettings } from './settings';
import type { RemoteWarehouse, WarehousePass } from './warehouse';
import { fromWire, TAGS, toWire } from './wire';

export const sqlWarehouses: TaggedKind<WarehousePass, RemoteWarehouse> = {
  type: sqlWarehouseResource,
  noun: 'warehouse',
  page: ['sql', 'warehouses'],
  nameField: 'name',
  defaultName: fittingName,
  tagsPath: TAGS,
  mostTags: MAX_WAREHOUSE_TAGS,
  permissionsType: 'sql/warehouses',
  // The stop comes first, so that it never goes by a read from before an edit.
  facets: [requestedStop, warehouseSettings, warehouseState],
  hasUniqueNames: true,
  recordedFields: ({ applied, stopRequested }) => ({ applied: writtenPart(applied), stopRequested }),
  normalise: fromWire,
  afterReplacement: stopReplacement,
  create: ({ api }, body) => api.warehouses.create(toWire(createBody(body))).catch(refuseTakenName),
  describeNew: () => ({ fields: [], notes: ['Creating a warehouse starts it.'] }),

  async *list(api) {
    for await (const warehouse of api.warehouses.list()) yield { ...warehouse, settings: fromWire(warehouse.settings) };
  },

  async get({ api }, id) {
    const warehouse = await api.warehouses.get(id);
    if (!warehouse) return undefined;
    const settings = fromWire(warehouse.settings);
    return { ...warehouse, settings, owner: ownerInTags(settings, TAGS) };
  },

  async remove({ pass, workspace, remote }) {
    if (remote.state !== 'DELETING') await workspace.api.warehouses.delete(remote.id);
    pass.record({ state: 'DELETING' });
    return 'removed';
  },
};
