import type { Cache } from '@brickyard/runtime';
import type { Workspace } from '../connection/connect';
import type { ObjectRecord } from '../records/object-record';
import { Absence, hiddenOrDeleted } from './absence';
import { type Identity, isOutcome, type ManagedPass, type Remote } from './adapter';
import type { PassEnvironment } from './environment';
import { DENIED, orDenied } from './failure';
import { ownerKeyOf, ownerOf, sameOwner } from './marks';
import { adoptedId, isBoundOrPending, isDeleting } from './object';
import type { Outcome } from './outcome';
import type { Claim, Ownership } from './ownership';
import { RecentIds } from './recent-ids';
import { noteRefusedName, refuseFreedName } from './refused-name';

const MOST_REPLACED = 5;

/** One pass, signed in. */
export interface Session<P extends ManagedPass> {
  readonly pass: P;
  readonly workspace: Workspace;
  readonly record: ObjectRecord<P>;
}

export const isAdopter = ({ spec, status }: ManagedPass): boolean =>
  spec.adopt !== undefined || status.adopted === true;

/** Finds an object's remote object by status, by its ownership record or by its marks, and binds it. */
export class Locator<P extends ManagedPass, R extends Remote> {
  readonly #adapter: Identity<P, R>;
  readonly #ownership: Ownership<P, R>;
  readonly #recentIds: RecentIds;

  constructor(
    { manager, timings }: Pick<PassEnvironment, 'manager' | 'timings'>,
    cache: Cache<P['object']>,
    adapter: Identity<P, R>,
    ownership: Ownership<P, R>,
  ) {
    this.#adapter = adapter;
    this.#ownership = ownership;
    this.#recentIds = new RecentIds(manager.clock, timings);
    // If this object is applied again at once, a cached listing may not show its marks yet.
    cache.onChange((previous, current) => {
      const id = previous?.status?.id;
      if (previous && id !== undefined && current?.status?.id === undefined)
        this.#recentIds.remember(ownerKeyOf(previous), id);
    });
  }

  noteCreated(pass: P, id: string): void {
    this.#recentIds.remember(ownerKeyOf(pass.object), id);
  }

  /** The remote object, read in this pass and bound. Undefined only when it is certain that there is none. */
  async locate(session: Session<P>): Promise<R | Outcome | undefined> {
    const { pass, workspace, record } = session;
    // A restored object with no record may still have tags. But nothing is adopted only to be deleted.
    const maySearch = record.isUnread && pass.spec.adopt === undefined && !this.#adapter.canonicalId;
    const isDue = isDeleting(pass.object) ? record.isUnconfirmed : record.isUnread;
    const recalled = isDue ? await this.#recall(session, { readsWork: false }) : undefined;
    if (recalled) return recalled;
    const boundId = pass.status.id;
    if (isDeleting(pass.object) && !isBoundOrPending(pass.status) && !maySearch) return undefined;

    const absence = new Absence(pass);
    const found = await (boundId === undefined ? this.#findUnbound(session) : this.#getBound(session, boundId));
    if (found) return this.#bindFound(session, found);

    const doubt = absence.doubt(this.#adapter.noun, workspace.pin);
    if (doubt) return doubt;
    if (isDeleting(pass.object) || isAdopter(pass)) return undefined;

    Absence.forget(pass);
    pass.record({ createRequestedAt: undefined, pendingId: undefined, applied: undefined });
    if (boundId === undefined) return record.isUnread ? this.locate(session) : undefined;
    // A replacement may exist already, if this status came from a backup.
    pass.record({ id: undefined, url: undefined, replaces: boundId, record: undefined });
    this.#noteGone(pass, boundId);
    return this.locate(session);
  }

  async bind(session: Session<P>, remote: R): Promise<R | Outcome> {
    const { pass, workspace } = session;
    Absence.forget(pass);
    if (this.#ownership.isAnotherUnderItsId(pass, remote)) {
      pass.record({ id: undefined, url: undefined, applied: undefined, replaces: remote.id });
      // spec.adopt named what stood there before.
      if (pass.status.adopted && pass.spec.mode !== 'Observe') noteRefusedName(pass);
    }
    const claim = this.#ownership.claim(pass, remote, workspace.pin);
    if (typeof claim === 'string') return this.#bindAs(session, remote, claim);
    const isNobodys = !remote.owner && !this.#ownership.isHeld(pass, remote.id, workspace.pin);
    const mayRest = isNobodys && !isDeleting(pass.object);
    return (mayRest ? await this.#adapter.acceptForeign?.(workspace, remote, pass) : undefined) ?? claim;
  }

  /** Reads work now, so a record that read as missing gets a second look before anything is concluded. */
  async #bindFound(session: Session<P>, found: R | Outcome): Promise<R | Outcome | undefined> {
    if (session.record.isUnconfirmed && (!isOutcome(found) || found.reason === 'Ambiguous')) {
      const recalled = await this.#recall(session, { readsWork: true });
      if (recalled) return recalled;
      // The record held an intent, which decides whose that is.
      if (session.pass.status.createRequestedAt !== undefined) return this.locate(session);
    }
    return isOutcome(found) ? found : this.bind(session, found);
  }

  async #getBound({ pass, workspace }: Session<P>, id: string): Promise<R | Outcome | undefined> {
    const read = this.#adapter.get(workspace, id, pass);
    // A preview reads as its caller, whose rights say nothing of the manager's.
    const found = await (pass.environment.preview ? read : orDenied(read));
    if (found !== DENIED) return found;
    if (pass.status.deletion !== undefined) return undefined;
    return hiddenOrDeleted(pass, `${this.#adapter.noun} ${id}`, workspace.pin);
  }

  /** A record may be old, so what it names counts only once a read has shown that it is still this object's. */
  async #recall(session: Session<P>, trust: { readsWork: boolean }): Promise<R | Outcome | undefined> {
    const { pass, workspace, record } = session;
    const fields = await record.read(trust);
    if (!fields) return undefined;
    const named = fields.id ?? fields.pendingId;
    if (named !== undefined && !this.#mayStillMean(session, named)) record.discard();
    else if (fields.id === undefined) pass.record({ ...fields, workspace: workspace.pin });
    else return this.#bindRecorded(session, fields.id, fields);
    return undefined;
  }

  async #bindRecorded(session: Session<P>, id: string, fields: Partial<P['status']>): Promise<R | Outcome | undefined> {
    const { pass, workspace, record } = session;
    const absence = new Absence(pass);
    const isKnownGone = id === pass.status.replaces;
    const { found, claim } = await pass.supposing(fields, async () => {
      const read = await this.#getBound(session, id);
      const isRemote = read !== undefined && !isOutcome(read);
      return {
        found: read ?? (isKnownGone ? undefined : absence.doubt(this.#adapter.noun, workspace.pin)),
        claim: isRemote ? this.#ownership.claim(pass, read, workspace.pin) : undefined,
      };
    });
    if (found && isOutcome(found)) return found;
    Absence.forget(pass);
    if (found && claim === 'own') {
      pass.record({ ...fields, id: undefined });
      return this.#bindAs(session, found, claim);
    }
    if (!found) this.#noteGone(pass, id);
    record.discard();
    return undefined;
  }

  #mayStillMean({ pass, workspace }: Session<P>, id: string): boolean {
    const asked = adoptedId(pass.spec);
    const isAskedFor =
      asked === undefined ? (this.#adapter.mayStandFor?.(id, pass) ?? true) : this.#ownership.isSameId(asked, id);
    return isAskedFor && !this.#ownership.isHeld(pass, id, workspace.pin);
  }

  /** Something with an id of its own can come back beside its replacement. */
  #noteGone(pass: P, id: string): void {
    if (this.#adapter.canonicalId) return;
    pass.record({ replaced: [...new Set([...(pass.status.replaced ?? []), id])].slice(-MOST_REPLACED) });
  }

  async #findUnbound({ pass, workspace, record }: Session<P>): Promise<R | Outcome | undefined> {
    const id = adoptedId(pass.spec);
    if (id !== undefined) return this.#adapter.get(workspace, id, pass);
    const found = await this.#adapter.find(workspace, pass);
    if ('reason' in found) return found;
    const matches = [...found, ...(await this.#tooRecentToFind(pass, workspace, found))];
    // The record accounts for every create of ours, so anything else with our marks is someone's clone.
    const { replaced, createRequestedAt } = pass.status;
    const ours = record.wasFound && createRequestedAt === undefined ? replaced : undefined;
    const isClone = (match: R): boolean => ours?.includes(match.id) === false && sameOwner(match.owner, ownerOf(pass));
    const [first, ...rest] = matches.filter((match) => !isClone(match));
    return first && this.#ownership.choose(pass, [first, ...rest], workspace.pin);
  }

  async #tooRecentToFind(pass: P, workspace: Workspace, found: readonly R[]): Promise<R[]> {
    const key = ownerKeyOf(pass.object);
    const recentId = this.#recentIds.idOf(key);
    if (recentId === undefined || found.some(({ id }) => id === recentId)) return [];
    const recent = await orDenied(this.#adapter.get(workspace, recentId, pass));
    return recent !== DENIED && recent?.owner?.key === key ? [recent] : [];
  }

  async #bindAs({ pass, workspace: { pin } }: Session<P>, remote: R, claim: Claim & string): Promise<R | Outcome> {
    const { id } = remote;
    const wasBound = pass.status.id !== undefined;
    const name = `${this.#adapter.noun} ${id}`;
    const isUnasked = claim === 'adoption' && !wasBound && !remote.owner;
    const refusal = isUnasked ? refuseFreedName(pass, `The ${name}`) : undefined;
    if (refusal) return refusal;

    const bind = (): void => this.#recordBinding(pass, remote, pin);
    const isAdoption = claim === 'adoption' || (!wasBound && pass.spec.adopt !== undefined);
    // What this object did not create is no replacement, and may be running for a reason.
    if (!wasBound && (isAdoption || pass.status.createRequestedAt === undefined)) pass.record({ replaces: undefined });
    const adoptsNow = isAdoption && !(wasBound && pass.status.adopted);
    if (adoptsNow || (!wasBound && !remote.owner)) {
      const obstacle = await this.#ownership.reserve(pass, id, pin, async () => {
        bind();
        if (isAdoption) pass.record({ adopted: true });
        await pass.save({ requireUnchanged: true });
      });
      if (obstacle) return obstacle;
    }
    bind();
    if (adoptsNow) pass.announce('Normal', 'Adopted', `Adopted ${name}.`);
    else if (!wasBound) pass.announce('Normal', 'Bound', `Found ${name} again.`);
    return remote;
  }

  #recordBinding(pass: P, remote: R, pin: Workspace['pin']): void {
    const { id } = remote;
    const replaced = pass.status.replaced?.filter((other) => other !== id) ?? [];
    pass.record({
      ...this.#adapter.lastingIdOf?.(remote),
      id,
      url: this.#adapter.url(pin, id),
      workspace: pin,
      createRequestedAt: undefined,
      pendingId: undefined,
      replaced: replaced.length > 0 ? replaced : undefined,
      ...(pass.status.id === undefined && { refusedName: undefined }),
    });
  }
}
