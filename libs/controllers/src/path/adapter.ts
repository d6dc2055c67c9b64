import type { FileSpec } from '@brickyard/api';
import type { PathInfo } from '@brickyard/databricks';
import type { Cache } from '@brickyard/runtime';
import type { Workspace } from '../connection/connect';
import type { Adapter, Finding, Remote, Subject } from '../lifecycle/adapter';
import { adoptedId, isDeleting } from '../lifecycle/object';
import { type Outcome, stalled } from '../lifecycle/outcome';
import { hashOf, sha256 } from '../settings/hash';
import type { ConfigMap } from '../sources/readable';
import { contentOf } from './content';
import type { PathPass, Store, Target, Upload } from './store';

interface Desired extends Upload {
  readonly hash: string;
}

interface RemotePath extends Remote {
  readonly info: PathInfo;
  /** Set once its content has been downloaded. Null if it is of another type. */
  readonly contentHash?: string | null;
}

const MAX_DOWNLOAD_BYTES = 4 * 1024 * 1024;

/** What moves whenever the content does, and costs no download. */
const stampOf = ({ size = 0, modifiedAt = 0, objectId = '' }: PathInfo): string => hashOf([size, modifiedAt, objectId]);

/** A path carries no mark, so status says what is ours. Without status, only identical content does. */
export class PathAdapter<Spec extends FileSpec> implements Adapter<PathPass<Spec>, RemotePath, Desired> {
  readonly facets = [
    (subject: Subject<PathPass<Spec>, RemotePath>, desired: Desired): Promise<Finding> =>
      this.#content(subject, desired),
  ];
  readonly type;
  readonly noun;
  readonly #store: Store<Spec>;
  readonly #configMaps: Cache<ConfigMap>;

  constructor(store: Store<Spec>, configMaps: Cache<ConfigMap>) {
    this.type = store.type;
    this.noun = store.noun;
    this.#store = store;
    this.#configMaps = configMaps;
  }

  url(pin: Workspace['pin'], path: string): string {
    return this.#store.url(pin, path);
  }

  canonicalId(path: string): string {
    return this.#store.canonical(path);
  }

  intent({ path, hash }: Desired): { id: string; requestHash: string } {
    return { id: path, requestHash: hash };
  }

  render(pass: PathPass<Spec>): { kind: 'rendered'; desired: Desired } | Outcome {
    const desired = this.#desired(pass);
    if ('reason' in desired) return desired;
    const id = pass.status.id ?? adoptedId(pass.spec) ?? desired.path;
    if (this.canonicalId(id) === this.canonicalId(desired.path)) return { kind: 'rendered', desired };
    return stalled(
      'Rejected',
      `This content belongs at ${desired.path}, but the object stands for ${id}. Set spec.format, or delete the object and apply it again.`,
    );
  }

  async get({ api }: Workspace, path: string, pass: PathPass<Spec>): Promise<RemotePath | undefined> {
    const info = await this.#store.stat(api, path);
    if (!info) return undefined;
    const remote = { id: path, owner: undefined, info };
    return this.#isBoundTo(remote, pass) ? remote : { ...remote, contentHash: await this.#hashAt(api, remote, pass) };
  }

  async find(workspace: Workspace, pass: PathPass<Spec>): Promise<RemotePath[] | Outcome> {
    const desired = this.#desired(pass);
    if ('reason' in desired && !isDeleting(pass.object)) return desired;
    const remote = await this.get(
      workspace,
      pass.status.pendingId ?? ('path' in desired ? desired.path : pass.spec.path),
      pass,
    );
    return remote ? [remote] : [];
  }

  recognises(remote: RemotePath, pass: PathPass<Spec>): boolean {
    if (this.#isBoundTo(remote, pass)) return true;
    const desired = this.#desired(pass);
    const ours = [pass.status.applied?.requestHash, 'hash' in desired ? desired.hash : undefined];
    return typeof remote.contentHash === 'string' && ours.includes(remote.contentHash);
  }

  async create({ api }: Workspace, desired: Desired): Promise<string> {
    await this.#store.upload(api, desired, { overwrite: false });
    return desired.path;
  }

  async remove({ workspace, remote }: Subject<PathPass<Spec>, RemotePath>): Promise<'removed' | 'left'> {
    if (remote.info.type === 'directory') return 'left';
    await this.#store.delete(workspace.api, remote.id);
    return 'removed';
  }

  async #content(subject: Subject<PathPass<Spec>, RemotePath>, desired: Desired): Promise<Finding> {
    const { pass, workspace, remote } = subject;
    const { applied } = pass.status;
    const accept = ({ info }: RemotePath): undefined => {
      pass.record({
        applied: { requestHash: desired.hash, remoteHash: stampOf(info) },
        size: info.size,
        objectId: info.objectId,
      });
    };
    const sameRequest = applied?.requestHash === desired.hash;
    if (subject.isNew || (sameRequest && applied.remoteHash === stampOf(remote.info))) return accept(remote);
    // Running a notebook touches it without changing it, and a write may have gone unanswered.
    const mayBeEqual = sameRequest || applied?.remoteHash !== stampOf(remote.info);
    const contentHash =
      remote.contentHash === undefined && mayBeEqual
        ? await this.#hashAt(workspace.api, remote, pass)
        : remote.contentHash;
    if (contentHash === desired.hash) return accept(remote);

    const change = {
      kind: 'change',
      cause: sameRequest && applied.remoteHash ? 'drift' : 'edit',
      paths: ['content'],
    } as const;
    const whyFinal = this.#store.whyFinal?.(desired);
    if (whyFinal !== undefined) {
      // What it holds cannot be told from an export either, so an archive that is found in place is taken as it is.
      if (applied?.remoteHash === undefined) return accept(remote);
      return {
        ...change,
        meanwhile: stalled(
          'Rejected',
          `The content differs, and ${whyFinal}. Use another format, or delete this object and apply it again.`,
        ),
      };
    }
    return {
      ...change,
      apply: async () => {
        await this.#store.upload(workspace.api, desired, { overwrite: true });
        // An overwrite may give it a new object id.
        pass.record({ applied: { requestHash: desired.hash }, objectId: undefined });
        return accept(await subject.reread());
      },
    };
  }

  /** A new object id means that someone deleted ours and put their own in its place. */
  #isBoundTo({ id, info }: RemotePath, { status, spec }: PathPass<Spec>): boolean {
    const mayBeFolder = this.#store.whyFinal?.(this.#store.targetOf(spec, undefined)) !== undefined;
    const isSameObject =
      status.objectId === undefined ||
      status.objectId === info.objectId ||
      status.applied === undefined ||
      status.createRequestedAt !== undefined;
    return status.id === id && isSameObject && (info.type !== 'directory' || mayBeFolder);
  }

  #desired({ spec, object }: PathPass<Spec>): Desired | Outcome {
    const content = contentOf(spec, object.metadata.namespace ?? '', this.#configMaps);
    if ('reason' in content) return content;
    const target = this.#store.targetOf(spec, content);
    return { ...target, content, hash: this.#hashOf(content, target) };
  }

  async #hashAt(api: Workspace['api'], { id, info }: RemotePath, pass: PathPass<Spec>): Promise<string | null> {
    const desired = this.#desired(pass);
    const target = { ...('reason' in desired ? this.#store.targetOf(pass.spec, undefined) : desired), path: id };
    // Nothing that large can have come from a Kubernetes object.
    const content = (info.size ?? 0) > MAX_DOWNLOAD_BYTES ? undefined : await this.#store.download(api, target, info);
    return content ? this.#hashOf(Buffer.from(content), target) : null;
  }

  #hashOf(content: Buffer, target: Target): string {
    return hashOf([sha256(this.#store.essenceOf(content, target)), target.settings]);
  }
}
