import type { KindDefinition } from '../kind-definition';
import { clusterKind } from './cluster';
import { jobKind } from './job';
import { runKind } from './run';
import { secretScopeKind } from './secret-scope';

export const kinds: readonly KindDefinition[] = [jobKind, runKind, clusterKind, secretScopeKind];
