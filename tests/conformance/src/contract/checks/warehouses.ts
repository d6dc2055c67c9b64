import assert from 'node:assert/strict';
import { collect } from '../../collect';
import { type Checks, refused } from '../trial';
import { COMPUTE_MS } from '../waiting';

const SMALLEST = { cluster_size: '2X-Small', max_num_clusters: 1, auto_stop_mins: 10 };

export const warehouses: Checks = {
  async 'takes a warehouse through its life'({ api, own, wait, wire, observe }) {
    const tags = { custom_tags: [{ key: 'brickyard_conformance', value: 'yes' }] };
    const id = await own.warehouse('warehouse', { ...SMALLEST, tags });
    const read = async () => (await api.warehouses.get(id))!;
    const stop = async () => {
      await api.warehouses.stop(id);
      await wait.until('it has stopped', async () => (await read()).state === 'STOPPED', COMPUTE_MS);
    };

    const listed = async () => (await collect(api.warehouses.list())).find((warehouse) => warehouse.id === id);
    observe('warehouseListLagMs', await wait.until('the warehouse is listed', listed));
    const { result, body } = await wire.watch(listed);
    assert.deepEqual(result!.settings.tags, tags);
    if (body.next_page_token) observe('warehousePageCap', body.warehouses?.length);

    await stop();
    await api.warehouses.edit(id, { ...SMALLEST, name: own.name('warehouse'), auto_stop_mins: 11 });
    await wait.until('the edit has started it', async () => (await read()).state !== 'STOPPED');
    await stop();
    const { settings } = await read();
    assert.equal(settings.auto_stop_mins, 11);
    observe('warehouseEditOmissions', (settings.tags as any)?.custom_tags?.length ? 'kept' : 'reset');

    // Without an owner among them, and with our own access kept.
    const managers = (await api.permissions.get('sql/warehouses', id)).map((grant) => ({
      ...grant,
      permission_level: 'CAN_MANAGE',
    }));
    await refused(api.permissions.set('sql/warehouses', id, managers), 'rejected');

    await api.warehouses.delete(id);
    await wait.until('the warehouse is gone', async () => !(await api.warehouses.get(id)), COMPUTE_MS);
    observe('deletedWarehouse', (await wire.watch(read)).status === 200 ? 'stateDeleted' : 'notFound');
  },
};
