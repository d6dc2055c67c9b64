export { conditionOf } from './conditions';
export { eventually } from './eventually';
export { aServiceAccount, trustIn } from './federation';
export {
  inRepository,
  installManagerRbac,
  MANAGER_NAMESPACE,
  type ManagerOptions,
  ManagerProcess,
  mountSecret,
  QUICK_TIMINGS,
} from './manager-process';
export * from './manifests';
export { TestNamespace } from './namespace';
export * from './installation';
export { condaProgram } from './programs';
export * from './records';
