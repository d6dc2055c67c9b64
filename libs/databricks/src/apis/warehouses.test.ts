import { collect, connect, workspace } from '../testing/harness';

const WAREHOUSES = '/api/2.0/sql/warehouses';
const settings = { name: 'bi', auto_stop_mins: 0 };
const warehouse = (id, state) => ({
  ...settings,
  id,
  state,
  creator_name: 'me',
  num_clusters: 1,
  jdbc_url: 'j',
  health: {},
});

it('follows a warehouse until it is DELETED', async () => {
  workspace().post(WAREHOUSES, settings).reply(200, { id: 'w' });
  workspace().post(`${WAREHOUSES}/w/edit`, settings).reply(200, {});
  workspace().post(`${WAREHOUSES}/w/stop`).reply(200, {}).delete(`${WAREHOUSES}/w`).reply(200, {});
  for (const state of ['DELETING', 'DELETED']) workspace().get(`${WAREHOUSES}/w`).reply(200, warehouse('w', state));
  const { warehouses } = connect().api;

  expect(await warehouses.create(settings)).toBe('w');
  await warehouses.edit('w', settings);
  await warehouses.stop('w');
  await warehouses.delete('w');
  expect(await warehouses.get('w')).toEqual({ id: 'w', settings, state: 'DELETING', creator: 'me' });
  expect(await warehouses.get('w')).toBeUndefined();
});

it('lists every page, without the deleted', async () => {
  workspace()
    .get(WAREHOUSES)
    .reply(200, { warehouses: [warehouse('a', 'DELETED')], next_page_token: 't' });
  workspace()
    .get(`${WAREHOUSES}?page_token=t`)
    .reply(200, { warehouses: [warehouse('b', 'STOPPED')] });
  expect(await collect(connect().api.warehouses.list())).toMatchObject([{ id: 'b' }]);
});
