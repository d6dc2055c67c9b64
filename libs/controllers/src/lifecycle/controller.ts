import type { CommonStatus } from '@brickyard/api';
import { jitter } from '@brickyard/clock';
import type { Cache, Controller, ResourceType, Result } from '@brickyard/runtime';
import { connectionKeyOf } from '../connection/access';
import { releaseIfStranded } from '../connection/stranded';
import type { Environment } from './environment';
import { outcomeOfFailure } from './failure';
import { type CommonSpec, type DatabricksObject, isDeleting, readyCondition } from './object';
import { type Conclusion, messageOf, type Outcome } from './outcome';
import { Pass } from './pass';
import { perObject } from './per-object';
import { Stopwatches } from './stopwatches';

/** Passing faults in a row that leave the conditions of an unedited object as they are. */
const UNREPORTED_FAULTS = 2;

export interface KindController<T> {
  readonly cache: Cache<T>;
  readonly controller: Controller;
}

/** Runs `reconcile` for each object of a kind, and turns what it concludes into conditions and the next wake-up. */
export function addKindController<Spec extends CommonSpec, Status extends CommonStatus>(
  environment: Environment,
  type: ResourceType,
  reconcile: (pass: Pass<Spec, Status>) => Promise<Conclusion>,
  { groupOf = connectionKeyOf }: { groupOf?: (object: DatabricksObject) => string } = {},
): KindController<DatabricksObject<Spec, Status>> {
  const { manager, access, references, timings } = environment;
  const cache = manager.cache<DatabricksObject<Spec, Status>>(type);
  const stopwatchesOf = perObject(cache, () => new Stopwatches(manager.clock));

  const controller = manager.addController<DatabricksObject<Spec, Status>>({
    name: type.kind.toLowerCase(),
    type,
    concurrency: environment.concurrencyOf(type.kind),
    maxBackoffMs: timings.maxBackoff,
    groupOf,
    async reconcile(object, context) {
      const pass = new Pass(object, context, environment, stopwatchesOf(object));
      const found = await reconcile(pass).catch((error: unknown) => outcomeOfFailure(pass, error));
      const conclusion = await releaseIfStranded(pass, found);
      if (conclusion.kind === 'released') return { kind: 'done' };
      await publish(pass, conclusion);
      return nextLook(pass, conclusion);
    },
  });

  references.register(type, cache, controller);
  access.onChange(cache, (object) => {
    if (readyCondition(object)?.status !== 'True') controller.enqueue(object.metadata);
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

function nextLook(pass: Pass, outcome: Outcome): Result {
  if (outcome.kind === 'faulted') return { kind: 'retry', notBeforeMs: outcome.recheckMs };
  if (outcome.recheckMs !== undefined) return { kind: 'recheck', afterMs: outcome.recheckMs };
  if (outcome.kind === 'finished') return { kind: 'done' };
  return { kind: 'recheck', afterMs: jitter(pass.environment.manager.clock, pass.timings.driftInterval) };
}
