import type { PipelineSpec, PipelineStatus } from '@brickyard/api';
import type { PipelineDetails } from '@brickyard/databricks';
import type { Remote, Subject } from '../lifecycle/adapter';
import type { Pass } from '../lifecycle/pass';

export type PipelinePass = Pass<PipelineSpec, PipelineStatus>;
export type RemotePipeline = Remote & PipelineDetails;
export type PipelineSubject = Subject<PipelinePass, RemotePipeline>;
