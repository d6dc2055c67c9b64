import type { WorkspacePin } from '@brickyard/api';
import { samePrincipal } from '../connection/principal';
import { ORPHAN_HINT } from './failure';
import { isDeleting } from './object';
import { type Outcome, stalled, waiting } from './outcome';
import type { Pass } from './pass';

const STOPWATCH = 'absent';

/**
 * Decides when "not found" is believed. Make one before looking, so that only a look that began after the wait
 * had run out can end it.
 */
export class Absence {
  readonly #pass: Pass;
  readonly #absentForMs: number | undefined;

  constructor(pass: Pass) {
    this.#pass = pass;
    this.#absentForMs = pass.stopwatches.elapsed(STOPWATCH);
  }

  /** It was seen, or a new create went out, so the wait begins anew. */
  static forget(pass: Pass): void {
    pass.stopwatches.reset(STOPWATCH);
  }

  /** Why nothing may be concluded from this look, or undefined if it is really not there. */
  doubt(noun: string, pin: WorkspacePin): Outcome | undefined {
    const { status, timings, stopwatches, object } = this.#pass;
    const pending = status.createRequestedAt !== undefined;
    if (status.id === undefined && !pending) return undefined;

    if (status.workspace && !samePrincipal(status.workspace.principal, pin.principal)) {
      const remedy = isDeleting(object)
        ? ORPHAN_HINT
        : 'If it is really gone, set spec.deletionPolicy to Orphan, delete this object and apply it again.';
      return stalled(
        'Lost',
        `${pin.principal} cannot find the ${noun} that the manager knew as ${status.workspace.principal}, and may only lack the right to see it. Grant that right. ${remedy}`,
      );
    }

    const waitMs = pending ? timings.createSettle : timings.absenceConfirm;
    if (this.#absentForMs !== undefined && this.#absentForMs >= waitMs) return undefined;
    const message = pending
      ? `A ${noun} may have been created, but Databricks does not show it yet. Still looking, so as not to create a second.`
      : `Databricks says that ${noun} ${status.id ?? ''} does not exist. Asking once more.`;
    return waiting('Verifying', message, Math.min(stopwatches.remaining(STOPWATCH, waitMs), timings.transitionPoll));
  }
}
