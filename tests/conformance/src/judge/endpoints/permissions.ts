import type { EndpointCase, Scene } from '../case';
import { ABSENT_ID, aJob, aPipeline, aStartingCluster, aWarehouse } from '../samples';

const TYPES = [
  ['jobs', aJob, 'InvalidParameterValue'],
  ['clusters', aStartingCluster, 'InvalidParameterValue'],
  ['pipelines', aPipeline, 'ResourceDoesNotExist'],
  ['sql/warehouses', aWarehouse, 'ResourceDoesNotExist'],
] as const;

const directGrants = ({ access_control_list }) =>
  access_control_list.flatMap(({ all_permissions, display_name: _name, ...principal }) =>
    all_permissions
      .filter(({ inherited }) => !inherited)
      .map(({ permission_level }) => ({ ...principal, permission_level })),
  );

export default TYPES.flatMap(([type, create, absence]): EndpointCase[] => {
  const grants = [
    { group_name: 'analysts', permission_level: 'CAN_MANAGE' },
    { user_name: 'ada@example.com', permission_level: type === 'clusters' ? 'CAN_RESTART' : 'IS_OWNER' },
  ];
  const target = (id) => ({ request_object_type: type, request_object_id: id });
  const get: Scene = {
    sdk: (id) => ['permissions.get', target(id)],
    client: (api, id) => api.permissions.get(type, id),
  };
  const set: Scene = {
    sdk: (id) => ['permissions.set', { ...target(id), access_control_list: grants }],
    client: (api, id) => api.permissions.set(type, id, grants),
  };
  const absent: Partial<Scene> = { given: () => ABSENT_ID, fails: [absence, 'notFound'] };
  return [
    {
      route: `GET /api/2.0/permissions/${type}/{id}`,
      model: 'iam.ObjectPermissions',
      scenes: {
        'its grants': { ...get, given: create, means: directGrants },
        'an absent object': { ...get, ...absent },
      },
    },
    {
      route: `PUT /api/2.0/permissions/${type}/{id}`,
      model: 'iam.ObjectPermissions',
      scenes: {
        'new grants': {
          ...set,
          given(workspace) {
            workspace.auth.setGroups(['admins']);
            return create(workspace);
          },
        },
        'an absent object': { ...set, ...absent },
        'an unknown principal': {
          ...set,
          given(workspace) {
            workspace.auth.markUnknown('analysts');
            return create(workspace);
          },
          fails: ['ResourceDoesNotExist', 'rejected'],
        },
      },
    },
  ];
});
