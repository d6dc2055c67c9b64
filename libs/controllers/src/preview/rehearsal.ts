import assert from 'node:assert';
import type { ManagedStatus } from '@brickyard/api';
import { DatabricksError } from '@brickyard/databricks';
import { createLogger, type PassContext } from '@brickyard/runtime';
import type { Actions, Adapter, ManagedPass, ManagedSpec, Remote } from '../lifecycle/adapter';
import type { Description } from '../lifecycle/description';
import { refuseOversized } from '../lifecycle/limits';
import { type DatabricksObject, readyCondition } from '../lifecycle/object';
import type { Conclusion, Outcome } from '../lifecycle/outcome';
import { Pass } from '../lifecycle/pass';

/** A change that a facet found, and what the lifecycle did with it. */
export interface Step {
  readonly description: Description;
  readonly routine: boolean;
  /** Why it has to wait. */
  readonly meanwhile: Outcome | undefined;
  isMade: boolean;
}

/** Ends a pass at a write whose result the rest of the pass would need. */
export class WriteReached extends Error {
  constructor(
    readonly write: 'create' | 'remove' | 'unforeseen',
    readonly description?: Description,
  ) {
    super('a preview does not write');
  }
}

/** A pass that only notes what it would write. */
export class Rehearsal extends Pass<ManagedSpec, ManagedStatus> {
  readonly steps: Step[] = [];
  stored: ManagedSpec | undefined;
  /** The first read that failed. It says nothing of the manager, which has its own credential. */
  failure: DatabricksError | undefined;
  ending: Conclusion | WriteReached | undefined;

  async run(reconcile: (pass: never) => Promise<Conclusion>): Promise<void> {
    try {
      this.ending = refuseOversized(this.object) ?? (await reconcile(this as never));
    } catch (error) {
      if (error instanceof WriteReached) this.ending = error;
      else if (error instanceof DatabricksError) this.failure ??= error;
      else throw error;
    }
  }
}

/** The adapter's own comparisons, with nothing that writes. */
export function rehearsed<P extends ManagedPass, R extends Remote, Desired>(
  adapter: Adapter<P, R, Desired>,
): Actions<P, R, Desired> {
  return {
    create: (_, desired, pass) => Promise.reject(new WriteReached('create', adapter.describeNew(desired, pass))),
    remove: () => Promise.reject(new WriteReached('remove')),
    facets: adapter.facets.map((facet) => async (subject, desired) => {
      const pass: ManagedPass = subject.pass;
      assert(pass instanceof Rehearsal);
      try {
        const finding = await facet(subject, desired);
        if (finding?.kind !== 'change') return finding;
        const step: Step = {
          description: await finding.describe(pass.stored),
          routine: finding.routine ?? false,
          meanwhile: finding.apply === undefined ? finding.meanwhile : undefined,
          isMade: false,
        };
        pass.steps.push(step);
        if (finding.apply === undefined) return finding;
        const apply = (): Promise<undefined> => {
          step.isMade = true;
          return Promise.resolve(undefined);
        };
        return { ...finding, apply };
      } catch (error) {
        if (!(error instanceof DatabricksError)) throw error;
        pass.failure ??= error;
        return undefined;
      }
    }),
  };
}

const ignore = (): undefined => undefined;
const log = createLogger('silent', { write: ignore });

/** It has no way to the API server, and its client refuses every write. A saved status goes to `keep` instead. */
export function readOnlyContext(
  object: DatabricksObject,
  signal: AbortSignal,
  keep: (object: DatabricksObject) => void,
): PassContext<DatabricksObject> {
  return {
    signal,
    log,
    priority: 'high',
    failures: 0,
    event: ignore,
    // The client asks this before each write.
    assertLeading() {
      throw new WriteReached('unforeseen');
    },
    writer: {
      object,
      writeStatus(status) {
        keep({ ...object, status });
        // A Run has no adapter, and its request may hold an id that is not known yet. This is its last step before it.
        const startsRun = object.kind === 'Run' && readyCondition({ status })?.reason === 'Creating';
        return startsRun ? Promise.reject(new WriteReached('create')) : Promise.resolve();
      },
      updateMetadata: () => Promise.resolve(),
      delete: () => Promise.resolve(),
    },
  };
}
