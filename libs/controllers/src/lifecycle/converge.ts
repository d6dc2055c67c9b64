import { DatabricksError } from '@brickyard/databricks';
import { isWithin } from '../settings/shape';
import { listed } from '../text';
import type { Change, Facet, Finding, ManagedPass, Remote, Subject } from './adapter';
import { outcomeOfFailure } from './failure';
import { ownerOf, sameOwner } from './marks';
import { inSync, type Outcome, waiting, worstOf } from './outcome';
import type { Repairs } from './repairs';
import { outcomeUnder, type Restraint } from './restraint';

const NOT_FOUND = 'write not found';

/** Brings each facet in line with the spec, or under a restraint says how it differs. One that fails does not hold up the next. */
export async function converge<P extends ManagedPass, R extends Remote, Desired>(
  subject: Subject<P, R>,
  facets: readonly Facet<P, R, Desired>[],
  desired: Desired,
  repairs: Repairs,
): Promise<Outcome> {
  const { pass } = subject;
  const expectedOwners = [undefined, subject.remote.owner, ownerOf(pass)];
  const outcomes: Outcome[] = [];
  const withheld: Change[] = [];
  let metNotFound = false;
  for (const facet of facets) {
    let finding: Finding;
    try {
      finding = await facet(subject, desired);
      if (finding?.kind !== 'change') outcomes.push(finding ?? inSync());
      else if (pass.restraint()) withheld.push(finding);
      else outcomes.push((await make(finding, subject, repairs)) ?? inSync());
    } catch (error) {
      const isNotFound = error instanceof DatabricksError && error.kind === 'notFound';
      const doubt = isNotFound ? awaitVisibility(pass) : undefined;
      if (doubt) return doubt;
      metNotFound ||= isNotFound;
      const explained = finding?.kind === 'change' ? finding.explain?.(error) : undefined;
      outcomes.push(explained ?? outcomeOfFailure(pass, error));
    }
    if (!expectedOwners.some((owner) => sameOwner(owner, subject.remote.owner))) {
      return waiting('Verifying', 'Its ownership marks have just changed.', 0);
    }
  }
  if (!metNotFound) pass.stopwatches.reset(NOT_FOUND);
  const restraint = pass.restraint();
  return outcomes.reduce(worstOf, restraint ? reportWithheld(pass, restraint, withheld) : inSync());
}

/**
 * It may have just been deleted, or be too new for this API, so the request is repeated at doubling intervals. Each
 * pass begins with a read by id, so a "not found" that outlasts those is a refusal.
 */
function awaitVisibility({ stopwatches, timings }: ManagedPass): Outcome | undefined {
  if (stopwatches.remaining(NOT_FOUND, timings.createSettle / 4) === 0) return undefined;
  const recheckMs = Math.max(timings.absenceConfirm, stopwatches.elapsed(NOT_FOUND) ?? 0);
  return waiting('Verifying', 'A request about it was answered with "not found". Trying again.', recheckMs);
}

function reportWithheld(pass: ManagedPass, restraint: Restraint, withheld: readonly Change[]): Outcome {
  const changes = withheld.filter(({ routine }) => !routine);
  const paths = changes.flatMap((change) => change.paths);
  return outcomeUnder(
    restraint,
    { paths, hasEdit: changes.some(({ cause }) => cause === 'edit') },
    pass.timings.driftInterval,
  );
}

async function make(
  change: Change,
  { pass, isNew }: Subject<ManagedPass, Remote>,
  repairs: Repairs,
): Promise<Outcome | undefined> {
  if (change.apply === undefined) return change.meanwhile;
  if (isNew) return change.apply();
  const isRepair = change.cause === 'drift';
  const refusal = isRepair ? repairs.refusal(change.paths) : undefined;
  if (refusal) return refusal;

  const outcome = await change.apply();
  if (isRepair) repairs.count();
  const notKept = outcome?.kind === 'ready' ? outcome.notKept : undefined;
  const made = listed(change.paths.filter((path) => !notKept?.some((other) => isWithin(other, path))));
  if (made === '') return outcome;
  if (isRepair) pass.announce('Warning', 'DriftRepaired', `Restored ${made}, which had been changed in Databricks.`);
  else pass.announce('Normal', 'Updated', `Updated ${made}.`);
  return outcome;
}
