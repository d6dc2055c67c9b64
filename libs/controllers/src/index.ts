export { Connections } from './connection/connections';
export { namespaceResource } from './connection/access';
export type { Tenancy } from './connection/tenancy';
export { addControllers, type ControllerSettings, managerRules } from './controllers';
export { defaultTimings, type Timings } from './timings';
