import { DatabricksError } from '@brickyard/databricks';
import { connect } from '../connection/connect';
import { mayHaveRecord, ObjectRecord } from '../records/object-record';
import { listed } from '../text';
import { hiddenRecord } from './absence';
import { type Actions, type Identity, isOutcome, type ManagedPass, type Remote } from './adapter';
import { DENIED, didNothing, isDenial, orDenied } from './failure';
import { holdsFinalizer, release, releaseAsOrphan, whetherOrphaned } from './finalizer';
import type { Handover } from './handover';
import type { Locator, Session } from './locator';
import { ownerOf, sameOwner } from './marks';
import { isBoundOrPending, readyCondition } from './object';
import { type Conclusion, RELEASED, waiting } from './outcome';
import { subjectOf } from './subject';

interface Parts<P extends ManagedPass, R extends Remote> {
  readonly adapter: Identity<P, R>;
  readonly actions: Pick<Actions<P, R, never>, 'remove'>;
  readonly locator: Locator<P, R>;
  readonly handover: Handover;
}

/** What happens in Databricks when an object is deleted. */
export class Deletion<P extends ManagedPass, R extends Remote> {
  readonly #parts: Parts<P, R>;

  constructor(parts: Parts<P, R>) {
    this.#parts = parts;
  }

  async reconcile(pass: P): Promise<Conclusion> {
    const { adapter, handover } = this.#parts;
    if (!holdsFinalizer(pass)) return RELEASED;
    const isBound = isBoundOrPending(pass.status);
    if (!isBound && !mayHaveRecord(pass.status)) return release(pass);
    const isOrphaned = await whetherOrphaned(pass, adapter.type);
    if (isOrphaned === true) return this.#orphan(pass);
    if (isOrphaned) return isOrphaned;

    const workspace = await connect(pass);
    if (workspace.kind !== 'workspace') {
      // Its record was read and names nothing, so that is not worth waiting for a credential.
      return !isBound && pass.status.record !== undefined && workspace.kind !== 'faulted' ? release(pass) : workspace;
    }
    const session = { pass, workspace, record: new ObjectRecord(pass, workspace, adapter.recorded) };
    return (await handover.awaitSuccessor(pass)) ?? this.#delete(session);
  }

  /** Needs no credential. Giving up on something that is lost is how a person says that it is gone. */
  async #orphan(pass: P): Promise<Conclusion> {
    if (readyCondition(pass.object)?.reason === 'Lost' && pass.spec.mode !== 'Observe') {
      try {
        const workspace = await connect(pass);
        if (workspace.kind === 'workspace')
          await new ObjectRecord(pass, workspace, this.#parts.adapter.recorded).remove();
      } catch (error) {
        if (!(error instanceof DatabricksError)) throw error;
      }
    }
    return isBoundOrPending(pass.status) ? releaseAsOrphan(pass) : release(pass);
  }

  async #delete(session: Session<P>): Promise<Conclusion> {
    const { pass } = session;
    const { adapter, locator, handover } = this.#parts;
    const { id, deletion } = pass.status;
    if (id !== undefined && deletion === 'accepted' && !(await this.#read(session, id))) return this.#finish(session);

    const remote = await locator.locate(session);
    if (!remote) {
      const { record } = session;
      return (await record.isHidden())
        ? hiddenRecord(pass, record.path)
        : this.#finish(session, 'is gone from Databricks');
    }
    if (isOutcome(remote)) {
      if (remote.reason !== 'OwnedElsewhere' && remote.reason !== 'Ambiguous') return remote;
      await session.record.remove();
      return release(pass);
    }
    // Finding it may have been an adoption, which changes the default policy.
    if (pass.status.adopted && pass.spec.deletionPolicy === undefined) return release(pass);

    const name = `${adapter.noun} ${remote.id}`;
    const handedOver = deletion === undefined ? await handover.handOver(session, name, remote.id) : undefined;
    if (handedOver) return handedOver;
    const users = pass.environment.references.usersOf(pass.object);
    if (users.length > 0) {
      return waiting(
        'InUse',
        `Still referred to by ${listed(users)}. Delete those objects, or remove their references.`,
      );
    }
    return this.#remove(session, remote);
  }

  async #remove(session: Session<P>, remote: R): Promise<Conclusion> {
    const { pass } = session;
    const { adapter, actions } = this.#parts;
    const name = `${adapter.noun} ${remote.id}`;
    const earlier = pass.status.deletion;
    const deleting = waiting('Deleting', `Deleting ${name}.`, pass.timings.absenceConfirm);
    pass.record({ deletion: earlier ?? 'sent' });
    // The object may have been switched to Orphan, or stripped of its finalizer, since the cache last heard of it.
    await pass.report(deleting, { requireUnchanged: true });
    const result = await actions.remove(subjectOf(session, adapter, remote)).catch((error: unknown) => {
      if (didNothing(error)) pass.record({ deletion: earlier });
      // The repeat of a delete whose reply was lost.
      else if (isDenial(error)) return 'unknown';
      throw error;
    });
    if (result === 'unknown') return deleting;
    if (result === 'left') {
      await session.record.remove();
      pass.announce('Warning', 'Orphaned', `Left ${name}, since it holds what others put there.`);
      return release(pass);
    }
    pass.record({ deletion: 'accepted' });
    return (await this.#read(session, remote.id)) ? deleting : this.#finish(session);
  }

  async #finish(session: Session<P>, fate?: string): Promise<Conclusion> {
    const { pass, record } = session;
    const { adapter, actions } = this.#parts;
    // What this object created and replaced may have come back.
    for (const id of pass.status.replaced ?? []) {
      const former = await this.#read(session, id);
      if (former && sameOwner(former.owner, ownerOf(pass))) await actions.remove(subjectOf(session, adapter, former));
    }
    await record.remove();
    const name = `${adapter.noun} ${pass.status.id ?? ''}`;
    if (pass.status.id !== undefined)
      pass.announce('Normal', 'Deleted', fate ? `The ${name} ${fate}.` : `Deleted ${name}.`);
    return release(pass);
  }

  /** To a principal that is no administrator, what has been deleted can read as forbidden. */
  async #read({ pass, workspace }: Session<P>, id: string): Promise<R | undefined> {
    const remote = await orDenied(this.#parts.adapter.get(workspace, id, pass));
    return remote === DENIED ? undefined : remote;
  }
}
