import type { FileSpec, FileStatus, WorkspacePin } from '@brickyard/api';
import type { Databricks, JsonObject, PathInfo } from '@brickyard/databricks';
import type { ResourceType } from '@brickyard/runtime';
import type { Pass } from '../lifecycle/pass';

export type PathPass<Spec extends FileSpec = FileSpec> = Pass<Spec, FileStatus>;

/** Where some content goes, and as what. */
export interface Target {
  readonly path: string;
  readonly settings: JsonObject;
}

export interface Upload extends Target {
  readonly content: Uint8Array;
}

/** A place in Databricks that keeps content by path, and can carry no ownership mark. */
export interface Store<Spec extends FileSpec> {
  readonly type: ResourceType;
  readonly noun: string;
  url(pin: WorkspacePin, path: string): string;
  /** Equal for all spellings of one path. */
  canonical(path: string): string;
  /** `content` is absent while its ConfigMap is. */
  targetOf(spec: Spec, content: Buffer | undefined): Target;
  /** Equal for what was sent and what Databricks gives back for it, as far as that can be told. */
  essenceOf(content: Buffer, target: Target): Uint8Array | string;
  /** Why it cannot be overwritten, if so. */
  whyFinal?(target: Target): string | undefined;

  stat(api: Databricks, path: string): Promise<PathInfo | undefined>;
  /** Undefined also if what is there is not of the target's type. */
  download(api: Databricks, target: Target, info: PathInfo): Promise<Uint8Array | undefined>;
  upload(api: Databricks, upload: Upload, options: { overwrite: boolean }): Promise<void>;
  delete(api: Databricks, path: string): Promise<void>;
}
