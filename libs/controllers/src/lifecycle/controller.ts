import type { CommonStatus } from '@brickyard/api';
import { jitter } from '@brickyard/clock';
import type { Cache, Controller, ResourceType } from '@brickyard/runtime';
import { connectionKeyOf } from '../connection/access';
import { releaseIfStranded } from '../connection/stranded';
import { Survey } from '../survey/survey';
import type { Surveyed } from '../survey/surveyed';
import { Absence } from './absence';
import { Census } from './census';
import type { Environment } from './environment';
import { outcomeOfFailure } from './failure';
import { refuseOversized } from './limits';
import { type CommonSpec, type DatabricksObject, isDeleting, readyCondition } from './object';
import { type Conclusion, messageOf, type Outcome } from './outcome';
import { Pass } from './pass';
import { perObject } from './per-object';
import { Stopwatches } from './stopwatches';
import { reportingErrors } from './unexpected';

/** Passing faults in a row that leave the conditions of an unedited object as they are. */
const UNREPORTED_FAULTS = 2;

export interface KindController<T> {
  readonly cache: Cache<T>;
  readonly controller: Controller;
}

/** What periodic checks of a kind cost, and how they can cost less. */
export interface Checks<O extends DatabricksObject> {
  /** How many objects Databricks' published limits would let us read. Default: 10. */
  readonly checksPerSecond?: number;
  readonly surveyed?: Surveyed<O, { readonly id: string }>;
}

/** Runs `reconcile` for each object of a kind, and turns what it concludes into conditions and the next wake-up. */
export function addKindController<Spec extends CommonSpec, Status extends CommonStatus>(
  environment: Environment,
  type: ResourceType,
  reconcile: (pass: Pass<Spec, Status>) => Promise<Conclusion>,
  options: Checks<DatabricksObject<Spec, Status>> & { groupOf?: (object: DatabricksObject) => string } = {},
): KindController<DatabricksObject<Spec, Status>> {
  const { manager, access, references, timings } = environment;
  const { groupOf = connectionKeyOf, checksPerSecond = 10, surveyed } = options;
  const cache = manager.cache<DatabricksObject<Spec, Status>>(type);
  const stopwatchesOf = perObject(cache, () => new Stopwatches(manager.clock));
  const census = new Census(cache);

  /** Stretched where checking each of a connection's objects that often would take more than its share. */
  const driftIntervalOf = (object: DatabricksObject): number => {
    const key = connectionKeyOf(object);
    const readById = census.on(key) - (survey?.coveredOn(key) ?? 0);
    const leastMs = (1000 * readById) / (checksPerSecond * environment.checkShare);
    return Math.max(leastMs, jitter(manager.clock, timings.driftInterval));
  };

  const controller = manager.addController<DatabricksObject<Spec, Status>>({
    name: type.kind.toLowerCase(),
    type,
    concurrency: environment.concurrencyOf(type.kind),
    maxBackoffMs: timings.maxBackoff,
    groupOf,
    reconcile: reportingErrors(environment, async (object, context) => {
      const skipMs = survey?.skip(object, context);
      if (skipMs !== undefined) return { kind: 'recheck', afterMs: skipMs };
      const pass = new Pass(object, context, environment, stopwatchesOf(object));
      const completed = survey?.beginRead(object);
      const found =
        refuseOversized(object) ?? (await reconcile(pass).catch((error: unknown) => outcomeOfFailure(pass, error)));
      const conclusion = await releaseIfStranded(environment, pass, found);
      if (conclusion.kind === 'released') return { kind: 'done' };
      Absence.restartAfterOutage(pass, conclusion);
      await publish(pass, conclusion);
      if (conclusion.kind === 'faulted') return { kind: 'retry', notBeforeMs: conclusion.recheckMs };

      const afterMs = completed?.(context.writer.object) ?? conclusion.recheckMs;
      if (afterMs === undefined && conclusion.kind === 'finished') return { kind: 'done' };
      return { kind: 'recheck', afterMs: afterMs ?? driftIntervalOf(object) };
    }),
  });
  const survey: Survey<DatabricksObject<Spec, Status>> | undefined =
    surveyed && new Survey(environment, surveyed, { cache, controller, census });

  references.register(type, cache, controller);
  environment.missing.register(type, cache);
  access.onChange(cache, (object) => {
    controller.enqueue(object.metadata, readyCondition(object)?.status === 'True' ? 'low' : 'high');
  });
  return { cache, controller };
}

async function publish(pass: Pass, outcome: Outcome): Promise<void> {
  const { object, context } = pass;
  if (outcome.kind === 'faulted') {
    context.log.warn({ reason: outcome.reason }, messageOf(outcome));
    const stillTrue = !pass.edited && !isDeleting(object) && readyCondition(object)?.reason !== outcome.reason;
    if (stillTrue && (outcome.throttled || context.failures < UNREPORTED_FAULTS)) return pass.save();
  }
  await pass.report(outcome);

  const before = readyCondition(object);
  const isNews = pass.edited || before?.reason !== outcome.reason;
  if (isNews && (outcome.kind === 'stalled' || outcome.reason === 'NotKept' || outcome.kind === 'faulted')) {
    pass.announce('Warning', outcome.reason, messageOf(outcome));
  }
}
