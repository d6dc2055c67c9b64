import type { JsonObject } from '@brickyard/databricks';
import { type DatabricksObject, isCurrent, stalledReasonOf } from '../lifecycle/object';
import { type Outcome, waiting } from '../lifecycle/outcome';
import { restraintOf } from '../lifecycle/restraint';
import { nameOf, referencesIn } from '../references/fields';
import type { RunPass } from './run';

/** A run keeps the settings that it starts with, so it must not overtake an edit to its Job. */
export async function awaitJobs(pass: RunPass, body: JsonObject): Promise<Outcome | undefined> {
  const { environment, object, context, timings } = pass;
  for (const reference of referencesIn(body).filter(({ kind, isLookup }) => kind === 'Job' && !isLookup)) {
    const waitFor = (what: string, recheckMs?: number): Outcome =>
      waiting('WaitingForReference', `Waiting for ${nameOf(reference)} ${what}.`, recheckMs);
    const type = environment.references.typeOf(reference);
    const cached = environment.references.target(object, reference);
    // Its spec is not going to be applied.
    if (cached && restraintOf(cached, pass.now())) continue;
    if (!type || !cached || !isCurrent(cached)) {
      return waitFor(`to apply its present spec (${(cached && stalledReasonOf(cached)) ?? 'on its way'})`);
    }
    // The edit may come later in the same apply, or not have reached the cache yet.
    const graceMs = pass.stopwatches.remaining('grace', timings.runGrace);
    if (graceMs > 0) return waiting('Pending', 'About to start.', graceMs);
    const live = await environment.manager.kube.get<DatabricksObject>(type, cached.metadata, {
      signal: context.signal,
      metadataOnly: true,
    });
    if (live?.metadata.uid !== cached.metadata.uid || live.metadata.generation !== cached.metadata.generation) {
      return waitFor('to apply its latest edit', timings.transitionPoll);
    }
  }
  return undefined;
}
