import type { Workspace } from '../connection/connect';
import { refuseLargeNumbers } from '../lifecycle/large-numbers';
import type { Outcome } from '../lifecycle/outcome';
import { outcomeUnder } from '../lifecycle/restraint';
import type { LiveVersions } from '../references/live-versions';
import { resolveReferences } from '../references/resolve';
import type { Execution } from './execution';
import { Needs } from './needs';
import { declaredBody, jobIdIn } from './request';
import type { RunPass } from './run';
import { refuseBody, send } from './send';
import { awaitSlot, type Turns } from './slots';

/** What the Runs of one manager share. A preview has none of it, and does not wait for what it serves. */
export interface Shared {
  readonly turns: Turns;
  readonly versions: LiveVersions;
}

/** Sends a request that has not gone out before, once nothing stands in its way. Gives the run's id. */
export async function start(
  pass: RunPass,
  workspace: Workspace,
  execution: Execution,
  shared: Shared | undefined,
): Promise<string | Outcome> {
  const restraint = pass.restraint();
  if (restraint) {
    const withheld = { paths: ['that the run has not started'], hasEdit: true };
    return outcomeUnder(restraint, withheld, pass.timings.driftInterval);
  }
  const body = declaredBody(pass.spec);
  const resolved =
    refuseBody(pass, body) ?? refuseLargeNumbers(body) ?? (await resolveReferences(pass, body, workspace));
  if (resolved.kind !== 'resolved') return resolved;

  const needs = new Needs(pass);
  const slot = { skips: execution.skips, jobId: jobIdIn(resolved.body) };
  const obstacle =
    needs.awaitApplied() ??
    (shared &&
      ((await awaitSlot(pass, workspace.api, shared.turns, slot)) ?? (await needs.awaitLateEdits(shared.versions))));
  if (obstacle) return obstacle;
  // The cache may have caught up while the API server was asked.
  const latest = new Needs(pass);
  const late = latest.awaitApplied();
  if (late) return late;
  latest.announcePassedOver();
  return send(pass, workspace, execution, resolved.body);
}
