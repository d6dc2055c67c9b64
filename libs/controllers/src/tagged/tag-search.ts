import type { WorkspaceClient } from '@brickyard/databricks';
import type { Workspace } from '../connection/connect';
import type { ManagedPass, TaggedRemote } from '../lifecycle/adapter';
import { DENIED, orDenied } from '../lifecycle/failure';
import { ownerKeyOf } from '../lifecycle/marks';
import { type Outcome, waiting } from '../lifecycle/outcome';
import { RecentIds } from '../lifecycle/recent-ids';
import { Directory, type Listable } from './directory';

/** Finds the remote objects that carry an object's owner key, whatever they are called by now. */
export class TagSearch<R extends TaggedRemote> {
  readonly #kind: Listable<R>;
  readonly #directories = new WeakMap<WorkspaceClient, Directory<R>>();
  #created: RecentIds | undefined;

  constructor(kind: Listable<R>) {
    this.#kind = kind;
  }

  /** Its result may never be known, and then no listing from before it may serve a successor of this object. */
  noteCreate({ environment, timings, object }: ManagedPass): void {
    this.#created ??= new RecentIds(environment.manager.clock, timings);
    this.#created.remember(ownerKeyOf(object));
  }

  async find(workspace: Workspace, pass: ManagedPass, name: string | undefined): Promise<R[] | Outcome> {
    const key = ownerKeyOf(pass.object);
    const directory = this.#directoryOf(workspace, pass);
    const { createRequestedAt, replaces } = pass.status;
    const expectsSomething =
      (createRequestedAt ?? replaces ?? pass.spec.adopt) !== undefined || this.#created?.has(key);
    const { byOwnerKey, unknown } = await (expectsSomething
      ? directory.fresh(workspace)
      : directory.reusable(workspace, pass.timings.listingReuse));
    const suspects = [...(byOwnerKey.get(key) ?? []), ...unknown.filter((entry) => entry.name === name)];
    const found: R[] = [];
    for (const { id, ownerKey } of suspects) {
      const remote = await orDenied(this.#kind.get(workspace, id));
      if (remote === DENIED && ownerKey === key) {
        // Most likely it has just been deleted, and the next listing will lack it.
        this.noteCreate(pass);
        const message = `Databricks lists ${id} with this object's marks, but refuses to show it.`;
        return waiting('Verifying', message, pass.timings.transitionPoll);
      }
      if (remote !== DENIED && remote?.owner?.key === key) found.push(remote);
    }
    return found;
  }

  /** The other ids that our principal's listing shows with this object's key. Undefined if there is no listing to ask. */
  async twinsListed(workspace: Workspace, pass: ManagedPass, boundId: string): Promise<string[] | undefined> {
    const key = ownerKeyOf(pass.object);
    const directory = this.#directoryOf(workspace, pass);
    directory.expectMarks(boundId, key);
    // A user's edit does not wait for a listing.
    if (pass.edited) return undefined;
    const listing = await directory.periodic(workspace, pass.timings.twinScan);
    const entries = listing && (listing.byOwnerKey.get(key) ?? []);
    return entries?.filter(({ id, byOurPrincipal }) => byOurPrincipal && id !== boundId).map(({ id }) => id);
  }

  async readVisible(workspace: Workspace, ids: readonly string[]): Promise<R[]> {
    const remotes: R[] = [];
    for (const id of ids) {
      const remote = await orDenied(this.#kind.get(workspace, id));
      if (remote && remote !== DENIED) remotes.push(remote);
    }
    return remotes;
  }

  #directoryOf({ client }: Workspace, pass: ManagedPass): Directory<R> {
    const directory = this.#directories.get(client) ?? new Directory(this.#kind, pass.environment.manager.clock);
    this.#directories.set(client, directory);
    return directory;
  }
}
