export { namespaceResource } from './connection/access';
export { Connections } from './connection/connections';
export { ALL_NAMESPACES, labelCommand, refuseDefaultWorkspace } from './connection/default-workspace';
export type { Tenancy } from './connection/tenancy';
export { addControllers, type ControllerSettings } from './controllers';
export { managerRules, namespacedManagerRules } from './rules';
export { defaultTimings, type Timings } from './timings';

// For the plugin, which reads and compares as the reconcilers do, so that the two cannot disagree.
export { clusters } from './cluster/adapter';
export { compareCluster } from './cluster/comparison';
export { sameWorkspace, signedIn, type Workspace } from './connection/connect';
export { jobs } from './job/adapter';
export type { TaggedRemote } from './lifecycle/adapter';
export type { FieldChange } from './lifecycle/description';
export { definitionResource } from './lifecycle/finalizer';
export { deployerOf, refuseForgery } from './lifecycle/marks';
export {
  type DatabricksObject,
  isCurrent,
  isDeleting,
  isFinished,
  readyCondition,
  stalledReasonOf,
} from './lifecycle/object';
export { restraintOf } from './lifecycle/restraint';
export { ownerInTags, tagsIn } from './lifecycle/tags';
export { pipelines } from './pipeline/adapter';
export { Previewer } from './preview/previewer';
export type { Preview } from './preview/result';
export { type Source, type SourceName, sourcesNamedBy } from './preview/sources';
export { type IdReference, nameOf, referencesIn, withIds } from './references/fields';
export { annotationOf, type RunResult } from './run/execution';
export { stalledNeedsIn } from './run/needs';
export { awaitsRecheck } from './run/recheck';
export { announcedRepairOf, predatesRepair, repairAnnotation } from './run/repair';
export { isActive } from './run/run';
export { folded } from './secret-scope/scope';
export { differences, pathsOf } from './settings/diff';
export { fieldsOf } from './settings/fields';
export { hashOf } from './settings/hash';
export { hiddenFields } from './settings/hidden';
export { keeping, without } from './settings/ignore';
export { merged, requestBody } from './settings/merge';
export {
  entryPlace,
  fieldOf,
  fieldPlace,
  keyedEntries,
  listOf,
  objectOf,
  type Place,
  ROOT,
  textOf,
} from './settings/shape';
export { configMapResource, type Secret, secretResource } from './sources/readable';
export { sqlWarehouses } from './sql-warehouse/adapter';
export { toWire } from './sql-warehouse/wire';
export type { Listable } from './tagged/directory';
export { listed } from './text';
