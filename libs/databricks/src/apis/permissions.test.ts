import { connect, workspace } from '../testing/harness';

it('reads the direct grants only, in the form in which they are written', async () => {
  const level = (permission_level, inherited?) => ({ permission_level, inherited });
  const access_control_list = [
    { group_name: 'admins', all_permissions: [level('CAN_MANAGE', true)] },
    { group_name: 'bi', all_permissions: [level('CAN_MANAGE', true), level('CAN_USE', false)] },
    { service_principal_name: 'robot', display_name: 'Robot', all_permissions: [level('IS_OWNER')] },
  ];
  const direct = [
    { group_name: 'bi', permission_level: 'CAN_USE' },
    { service_principal_name: 'robot', permission_level: 'IS_OWNER' },
  ];
  workspace().get('/api/2.0/permissions/sql/warehouses/w').reply(200, { access_control_list });
  workspace().put('/api/2.0/permissions/jobs/7', { access_control_list: direct }).reply(200, {});
  const { permissions } = connect().api;

  expect(await permissions.get('sql/warehouses', 'w')).toEqual(direct);
  await permissions.set('jobs', '7', direct);
});
