export { conditionOf } from './conditions';
export { eventually } from './eventually';
export { aCluster, aJob, aNotebookTask, aRun, aScope, aSecret } from './manifests';
export { TestNamespace } from './namespace';
