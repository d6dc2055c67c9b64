export { Connections } from './connection/connections';
export { addControllers, type ControllerSettings, managerRules } from './controllers';
export { defaultTimings, type Timings } from './timings';
