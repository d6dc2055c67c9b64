import { cluster } from './cluster';
import { job } from './job';
import type { Kind } from './kind';
import { run } from './run';
import { secretScope } from './secret-scope';

export const kinds: Kind[] = [job, run, cluster, secretScope];
