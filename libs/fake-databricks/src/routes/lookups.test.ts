import { startWorkspace } from '../testing/start-workspace';

it('lists policies and pools with their names, and leaves out an empty list', async () => {
  const { workspace, read } = startWorkspace();
  const rules = { spark_version: { type: 'fixed', value: '16.4' } } as const;
  const policy_id = workspace.definePolicy(rules, { name: 'Small' });
  const instance_pool_id = workspace.definePool('Warm');
  const lists = async () => ({ ...(await read('policies/clusters/list')), ...(await read('instance-pools/list')) });
  expect(await lists()).toMatchObject({
    policies: [{ policy_id, name: 'Small', definition: JSON.stringify(rules) }],
    instance_pools: [{ instance_pool_id, instance_pool_name: 'Warm' }],
  });
  workspace.ui.deletePolicy(policy_id);
  workspace.ui.deletePool(instance_pool_id);
  expect(await lists()).toEqual({});
});
