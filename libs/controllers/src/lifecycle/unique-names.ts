import type { WorkspacePin } from '@brickyard/api';
import type { Cache } from '@brickyard/runtime';
import { sameWorkspace } from '../connection/connect';
import type { ManagedPass, Remote, UniqueName } from './adapter';
import type { Outcome } from './outcome';
import { noteRefusedName, refuseFreedName } from './refused-name';

/** For a kind with ids of its own, whose names Databricks keeps unique. It is Databricks that refuses a taken one. */
export class UniqueNames<P extends ManagedPass, R extends Remote> {
  readonly #name: UniqueName<P, R>;
  readonly #objectsNamed: (name: string) => P['object'][];

  constructor(name: UniqueName<P, R>, cache: Cache<P['object']>) {
    this.#name = name;
    this.#objectsNamed = cache.addIndex((object) => (object.status?.id === undefined ? [] : [name.declaredBy(object)]));
  }

  /** Why the object may not ask Databricks for its name now. */
  refusal(pass: P, remote: R | undefined, pin: WorkspacePin): Outcome | undefined {
    const name = this.#name.declaredBy(pass.object);
    if (remote && this.#name.of(remote) === name) pass.record({ refusedName: undefined });
    else if (!this.#isHeldElsewhere(pass, pin)) return refuseFreedName(pass, `The name ${name}`);
    // Either the write takes the name, and the next pass clears this, or Databricks refuses it.
    else noteRefusedName(pass);
    return undefined;
  }

  #isHeldElsewhere({ object }: P, pin: WorkspacePin): boolean {
    return this.#objectsNamed(this.#name.declaredBy(object)).some(
      ({ metadata, status }) =>
        metadata.namespace !== object.metadata.namespace && status?.workspace && sameWorkspace(status.workspace, pin),
    );
  }
}
