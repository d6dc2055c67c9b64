import type { RunSpec, RunStatus } from '@brickyard/api';
import type { Pass } from '../lifecycle/pass';

export type RunPass = Pass<RunSpec, RunStatus>;
