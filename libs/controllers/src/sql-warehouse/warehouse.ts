import type { SqlWarehouseSpec, SqlWarehouseStatus } from '@brickyard/api';
import type { WarehouseDetails } from '@brickyard/databricks';
import type { Remote, Subject } from '../lifecycle/adapter';
import type { Pass } from '../lifecycle/pass';

export type WarehousePass = Pass<SqlWarehouseSpec, SqlWarehouseStatus>;
export type RemoteWarehouse = Remote & WarehouseDetails;
export type WarehouseSubject = Subject<WarehousePass, RemoteWarehouse>;

export function isOff({ state }: RemoteWarehouse): boolean {
  return ['STOPPED', 'STOPPING', 'DELETING'].includes(state);
}
