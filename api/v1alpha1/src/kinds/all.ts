import type { KindDefinition } from '../kind-definition';
import { clusterKind } from './cluster';
import { fileKind } from './file';
import { jobKind } from './job';
import { pipelineKind } from './pipeline';
import { runKind } from './run';
import { secretScopeKind } from './secret-scope';
import { sqlWarehouseKind } from './sql-warehouse';
import { sharedWorkspaceKind, workspaceKind } from './workspace';
import { workspaceItemKind } from './workspace-item';

export const kinds: readonly KindDefinition[] = [
  jobKind,
  runKind,
  clusterKind,
  secretScopeKind,
  workspaceItemKind,
  fileKind,
  pipelineKind,
  sqlWarehouseKind,
  workspaceKind,
  sharedWorkspaceKind,
];
