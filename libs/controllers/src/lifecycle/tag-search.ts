import type { Databricks, JsonObject, WorkspaceClient } from '@brickyard/databricks';
import { samePrincipal, type Workspace } from '../connection/connect';
import { objectOf, textOf } from '../settings/shape';
import type { Remote } from './adapter';
import { ownerInTags } from './marks';

interface Listed {
  readonly id: string;
  readonly settings: JsonObject;
  readonly creator?: string | undefined;
  readonly createdAt?: number | undefined;
}

export interface TaggedKind<R extends Remote & Listed> {
  readonly tagsField: string;
  readonly nameField: string;
  list(api: Databricks): AsyncIterable<Listed>;
  get(workspace: Workspace, id: string): Promise<R | undefined>;
}

interface Entry {
  readonly id: string;
  readonly name: string | undefined;
  ownerKey: string | undefined;
}

/** How many of our principal's newest objects are read to learn whether listings leave out tags. */
const PROBES = 10;

/** Finds the remote objects that carry an owner key, whatever they are called by now. */
export function tagSearch<R extends Remote & Listed>(
  kind: TaggedKind<R>,
): (workspace: Workspace, ownerKey: string, name: string) => Promise<R[]> {
  const directories = new WeakMap<WorkspaceClient, Directory<R>>();
  return async (workspace, ownerKey, name) => {
    const directory = directories.get(workspace.client) ?? new Directory(kind);
    directories.set(workspace.client, directory);

    const matches: R[] = [];
    for (const entry of await directory.freshEntries(workspace)) {
      const isSuspect = entry.ownerKey === undefined && !directory.showsTags && entry.name === name;
      if (entry.ownerKey !== ownerKey && !isSuspect) continue;
      // A listing is a hint, and a read by id is the truth.
      const remote = await kind.get(workspace, entry.id);
      if (remote?.owner?.key === ownerKey) matches.push(remote);
    }
    return matches;
  };
}

/** The listing of one kind in one workspace. */
class Directory<R extends Remote & Listed> {
  showsTags = false;
  readonly #kind: TaggedKind<R>;
  #underWay: Promise<unknown> = Promise.resolve();
  #next: Promise<Entry[]> | undefined;
  /** What reads by id have shown, while listings show no tags. */
  #tagsById = new Map<string, { tagged: boolean; ownerKey: string | undefined }>();

  constructor(kind: TaggedKind<R>) {
    this.#kind = kind;
  }

  /** From a whole listing that began after this call. All who ask meanwhile share it. */
  freshEntries(workspace: Workspace): Promise<Entry[]> {
    if (!this.#next) {
      this.#next = this.#underWay.then(() => {
        this.#next = undefined;
        return this.#list(workspace);
      });
      this.#underWay = this.#next.catch(() => undefined);
    }
    return this.#next;
  }

  async #list(workspace: Workspace): Promise<Entry[]> {
    const { tagsField, nameField } = this.#kind;
    const { principal } = workspace.pin;
    const entries = new Map<string, Entry>();
    const ofOurPrincipal: { entry: Entry; createdAt: number }[] = [];
    for await (const { id, settings, creator, createdAt = 0 } of this.#kind.list(workspace.api)) {
      const entry = { id, name: textOf(settings, nameField), ownerKey: ownerInTags(settings, tagsField)?.key };
      entries.set(id, entry);
      this.showsTags ||= this.#hasTags(settings);
      if (samePrincipal(creator ?? principal, principal)) ofOurPrincipal.push({ entry, createdAt });
    }
    if (!this.showsTags) {
      const newestFirst = ofOurPrincipal.sort((a, b) => b.createdAt - a.createdAt).map(({ entry }) => entry);
      await this.#readHiddenTags(workspace, newestFirst);
    }
    return [...entries.values()];
  }

  /** Either nothing has tags or listings leave them out. If a read shows the latter, every candidate is read once. */
  async #readHiddenTags(workspace: Workspace, entries: readonly Entry[]): Promise<void> {
    let hidesTags = [...this.#tagsById.values()].some(({ tagged }) => tagged);
    for (const [index, entry] of entries.entries()) {
      if (!hidesTags && index >= PROBES) break;
      let tags = this.#tagsById.get(entry.id);
      if (!tags) {
        const remote = await this.#kind.get(workspace, entry.id);
        if (!remote) continue;
        tags = { tagged: this.#hasTags(remote.settings), ownerKey: remote.owner?.key };
        this.#tagsById.set(entry.id, tags);
      }
      hidesTags ||= tags.tagged;
      entry.ownerKey = tags.ownerKey;
    }
  }

  #hasTags(settings: JsonObject): boolean {
    return Object.keys(objectOf(settings, this.#kind.tagsField)).length > 0;
  }
}
