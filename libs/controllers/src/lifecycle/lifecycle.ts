import type { ManagedStatus } from '@brickyard/api';
import type { Cache } from '@brickyard/runtime';
import { connect } from '../connection/connect';
import { ObjectRecord } from '../records/object-record';
import { awaitDependencies } from '../references/resolve';
import {
  type Actions,
  type Adapter,
  isOutcome,
  type ManagedPass,
  type ManagedSpec,
  type Remote,
  type Subject,
} from './adapter';
import { hiddenRecord } from './absence';
import { addKindController, type KindController } from './controller';
import { converge } from './converge';
import { Deletion } from './deletion';
import type { Environment, PassEnvironment } from './environment';
import { didNothing, outcomeOfFailure } from './failure';
import { holdFinalizer } from './finalizer';
import { Handover } from './handover';
import { isAdopter, Locator, type Session } from './locator';
import { ownerOf, sameOwner } from './marks';
import { adoptedId, type DatabricksObject, isDeleting } from './object';
import { type Conclusion, type Outcome, stalled, waiting, worstOf } from './outcome';
import { Ownership } from './ownership';
import type { Pass } from './pass';
import { refuseFreedName } from './refused-name';
import { Repairs } from './repairs';
import { outcomeUnder } from './restraint';
import { subjectOf } from './subject';
import { UniqueNames } from './unique-names';

export function addManagedKind<Spec extends ManagedSpec, Status extends ManagedStatus, R extends Remote, Desired>(
  environment: Environment,
  adapter: Adapter<Pass<Spec, Status>, R, Desired>,
): KindController<DatabricksObject<Spec, Status>> {
  const cache = environment.manager.cache<DatabricksObject<Spec, Status>>(adapter.type);
  const lifecycle = new Lifecycle(environment, cache, adapter);
  const added = addKindController<Spec, Status>(
    environment,
    adapter.type,
    (pass) => lifecycle.reconcile(pass),
    adapter,
  );
  cache.onChange((previous, current) => {
    const freedId = current ? undefined : previous?.status?.id;
    if (freedId === undefined) return;
    for (const { metadata } of lifecycle.handover.successorsOf(freedId)) added.controller.enqueue(metadata);
  });
  return added;
}

const NO_INTENT = { createRequestedAt: undefined, pendingId: undefined, applied: undefined };

/** The whole life of every kind that can be updated. */
export class Lifecycle<P extends ManagedPass, R extends Remote, Desired> {
  readonly handover: Handover;
  readonly #adapter: Adapter<P, R, Desired>;
  readonly #actions: Actions<P, R, Desired>;
  readonly #ownership: Ownership<P, R>;
  readonly #locator: Locator<P, R>;
  readonly #deletion: Deletion<P, R>;
  readonly #uniqueNames: UniqueNames<P, R> | undefined;

  constructor(
    environment: Pick<PassEnvironment, 'manager' | 'timings'>,
    cache: Cache<P['object']>,
    adapter: Adapter<P, R, Desired>,
    actions: Actions<P, R, Desired> = adapter,
  ) {
    this.#adapter = adapter;
    this.#actions = actions;
    this.#ownership = new Ownership(adapter, cache);
    this.#locator = new Locator(environment, cache, adapter, this.#ownership);
    this.handover = new Handover(cache, (id) => adapter.canonicalId?.(id) ?? id);
    this.#deletion = new Deletion({ adapter, actions, locator: this.#locator, handover: this.handover });
    this.#uniqueNames = adapter.uniqueName && new UniqueNames(adapter.uniqueName, cache);
  }

  async reconcile(pass: P): Promise<Conclusion> {
    if (isDeleting(pass.object)) return this.#deletion.reconcile(pass);
    if (pass.spec.adopt?.takeOverFrom !== pass.status.takenOverFrom) pass.record({ takenOverFrom: undefined });
    const repairs = new Repairs(pass);
    const workspace = this.#adapter.refuseSpec?.(pass) ?? (await connect(pass));
    if (workspace.kind !== 'workspace') return workspace;
    await holdFinalizer(pass);

    const record = new ObjectRecord(pass, workspace, this.#adapter.recorded);
    const outcome = await pass
      .savingAlso(
        () => record.update(),
        () => this.#apply({ pass, workspace, record }, repairs),
      )
      .catch((error: unknown) => outcomeOfFailure(pass, error));
    // Another request would most likely fail as well, and the pass is repeated soon.
    if (outcome.kind === 'faulted' && outcome.reason === 'WorkspaceUnavailable') return outcome;
    return record.update().then(
      () => outcome,
      (error: unknown) => worstOf(outcomeOfFailure(pass, error), outcome),
    );
  }

  async #apply(session: Session<P>, repairs: Repairs): Promise<Outcome> {
    const { pass, workspace } = session;
    const remote = await this.#locator.locate(session);
    if (remote && isOutcome(remote)) return remote;
    const unborn = remote ? undefined : this.#whyNotCreate(pass);
    const rendered = unborn ?? awaitDependencies(pass) ?? (await this.#adapter.render(pass, workspace));
    if (rendered.kind !== 'rendered') return rendered;
    const write = (): Promise<Outcome> =>
      this.#write(session, remote, rendered.desired, repairs).catch((error: unknown) => outcomeOfFailure(pass, error));
    return this.#uniqueNames?.guard(pass, remote, workspace.pin, write) ?? write();
  }

  async #write(session: Session<P>, remote: R | undefined, desired: Desired, repairs: Repairs): Promise<Outcome> {
    const { pass } = session;
    const subject = remote ? subjectOf(session, this.#adapter, remote) : await this.#create(session, desired, repairs);
    if ('reason' in subject) return subject;
    if (pass.status.replaces !== undefined && !pass.restraint()) {
      await this.#actions.afterReplacement?.(subject);
      pass.record({ replaces: undefined });
    }
    const outcome = await converge(subject, this.#actions.facets, desired, repairs);
    if (sameOwner(subject.remote.owner, ownerOf(pass))) pass.record({ takenOverFrom: pass.spec.adopt?.takeOverFrom });
    return outcome;
  }

  #whyNotCreate(pass: P): Outcome | undefined {
    const { noun } = this.#adapter;
    const { id: boundId, replaces } = pass.status;
    const id = boundId ?? adoptedId(pass.spec);
    const restraint = pass.restraint();
    if (restraint) {
      const paths = [`that ${noun} ${id ?? replaces ?? 'for this object'} does not exist`];
      return outcomeUnder(restraint, { paths, hasEdit: (id ?? replaces) === undefined }, pass.timings.driftInterval);
    }
    if (!isAdopter(pass)) return undefined;
    const missing = id === undefined ? `No ${noun} carries this object's key` : `The ${noun} ${id} does not exist`;
    const remedy =
      pass.status.adopted === true
        ? 'Delete this object and apply it without spec.adopt'
        : 'Correct spec.adopt, or remove it';
    return stalled('Lost', `${missing}, and what is adopted is never created. ${remedy} to create a new one.`);
  }

  async #create(session: Session<P>, desired: Desired, repairs: Repairs): Promise<Subject<P, R> | Outcome> {
    const { pass, workspace } = session;
    const { noun } = this.#adapter;
    const { replaces } = pass.status;
    const refusal = replaces === undefined ? undefined : repairs.refusal([`whether the ${noun} exists`]);
    const obstacle = refusal ?? (await this.#saveIntent(session, desired)) ?? (await this.#recordIntent(session));
    if (obstacle) return obstacle;

    const id = await this.#actions.create(workspace, desired, pass).catch((error: unknown) => {
      if (didNothing(error)) pass.record(NO_INTENT);
      throw error;
    });
    this.#locator.noteCreated(pass, id);
    pass.record({ id, url: this.#adapter.url(workspace.pin, id) });
    if (replaces === undefined) {
      pass.announce('Normal', 'Created', `Created ${noun} ${id}.`);
    } else {
      repairs.count();
      pass.announce('Warning', 'Recreated', `Created ${noun} ${id}, since ${replaces} is gone from Databricks.`);
    }

    const remote = await this.#adapter.get(workspace, id, pass);
    if (!remote) {
      return waiting(
        'Verifying',
        `Created ${noun} ${id}, but Databricks does not show it yet.`,
        pass.timings.absenceConfirm,
      );
    }
    const bound = await this.#locator.bind(session, remote);
    return isOutcome(bound) ? bound : subjectOf(session, this.#adapter, bound, true);
  }

  async #saveIntent({ pass, record, workspace: { pin } }: Session<P>, desired: Desired): Promise<Outcome | undefined> {
    const { noun } = this.#adapter;
    const intent = this.#adapter.intent?.(desired);
    const save = async (): Promise<undefined> => {
      const applied = intent?.requestHash === undefined ? undefined : { requestHash: intent.requestHash };
      pass.record({ workspace: pin, pendingId: intent?.id, applied });
      record.expectIntent();
      await pass.saveIntent(waiting('Creating', `Creating the ${noun}.`));
    };
    if (!intent) return save();
    const isFree = !this.#ownership.isHeld(pass, intent.id, pin);
    const refusal = isFree ? refuseFreedName(pass, `The ${noun} ${intent.id}`) : undefined;
    return refusal ?? this.#ownership.reserve(pass, intent.id, pin, save);
  }

  async #recordIntent({ pass, record }: Session<P>): Promise<Outcome | undefined> {
    const isWritten = await record.writeIntent().catch((error: unknown) => {
      pass.record(NO_INTENT);
      throw error;
    });
    if (isWritten) return undefined;
    pass.record(NO_INTENT);
    return hiddenRecord(pass, record.path);
  }
}
