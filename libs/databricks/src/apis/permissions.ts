import { absenceOf, type Kind } from '../http/absence';
import type { Send } from '../http/call';
import { declareEndpoint, below } from '../http/endpoints';
import { MalformedReply, nothing, objectsIn, optionalText, textIn } from '../http/reply';
import type { JsonObject } from '../json';

export type PermissionTarget = 'jobs' | 'clusters' | 'pipelines' | 'sql/warehouses';

export type Grant = Readonly<{
  group_name?: string;
  user_name?: string;
  service_principal_name?: string;
  permission_level: string;
}>;

export interface PermissionsApi {
  /** The direct grants only. They stay readable for a while after a delete, so they do not prove that it exists. */
  get(type: PermissionTarget, id: string): Promise<Grant[]>;
  /** Replaces every direct grant. */
  set(type: PermissionTarget, id: string, grants: readonly Grant[]): Promise<void>;
}

const path = '/api/2.0/permissions';
const GET = declareEndpoint({ operation: 'permissions/get', path, effect: 'read', perSecond: 100 });
const SET = declareEndpoint({ operation: 'permissions/set', path, method: 'PUT', effect: 'repeatable', perSecond: 30 });

const KINDS: Record<PermissionTarget, Kind> = {
  jobs: 'job',
  clusters: 'cluster',
  pipelines: 'pipeline',
  'sql/warehouses': 'warehouse',
};
const PRINCIPAL_FIELDS = ['service_principal_name', 'user_name', 'group_name'];

export function permissionsApi(send: Send): PermissionsApi {
  return {
    get: async (type, id) =>
      send({
        endpoint: below(GET, ...type.split('/'), id),
        read: (reply) => objectsIn(reply, 'access_control_list').flatMap(directGrants),
        isAbsence: absenceOf(KINDS[type], id),
      }),
    set: async (type, id, grants) =>
      send({
        endpoint: below(SET, ...type.split('/'), id),
        body: { access_control_list: grants },
        read: nothing,
        isAbsence: absenceOf(KINDS[type], id),
      }),
  };
}

function directGrants(entry: JsonObject): Grant[] {
  const field = PRINCIPAL_FIELDS.find((name) => optionalText(entry[name]));
  return objectsIn(entry, 'all_permissions')
    .filter(({ inherited }) => inherited !== true)
    .map((permission) => {
      if (field === undefined) throw new MalformedReply('has a grant that names no principal');
      return { [field]: textIn(entry, field), permission_level: textIn(permission, 'permission_level') };
    });
}
