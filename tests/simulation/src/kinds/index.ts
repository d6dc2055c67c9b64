import { cluster } from './cluster';
import { job } from './job';
import type { Kind } from './kind';
import { file, workspaceItem } from './paths';
import { pipeline } from './pipeline';
import { run } from './run';
import { secretScope } from './secret-scope';
import { sqlWarehouse } from './sql-warehouse';

export const kinds: Kind[] = [job, run, cluster, secretScope, pipeline, sqlWarehouse, workspaceItem, file];
