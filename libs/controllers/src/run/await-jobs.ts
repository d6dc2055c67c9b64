import type { JsonObject } from '@brickyard/databricks';
import { type DatabricksObject, isCurrent, stalledReasonOf } from '../lifecycle/object';
import { type Outcome, waiting } from '../lifecycle/outcome';
import { restraintOf } from '../lifecycle/restraint';
import { nameOf, referencesIn } from '../references/fields';
import { waitFor } from '../references/resolve';
import type { RunPass } from './run';

/** A run keeps the settings that it starts with, so it must not overtake an edit to its Job. */
export async function awaitJobs(pass: RunPass, body: JsonObject): Promise<Outcome | undefined> {
  const { environment, object, context, timings } = pass;
  for (const reference of referencesIn(body).filter(({ kind, isLookup }) => kind === 'Job' && !isLookup)) {
    const type = environment.references.typeOf(reference);
    const cached = environment.references.target(object, reference);
    // Its spec is not going to be applied.
    if (cached && restraintOf(cached, pass.now())) continue;
    if (!type || !cached || !isCurrent(cached)) {
      const progress = (cached && stalledReasonOf(cached)) ?? 'on its way';
      return waitFor(pass, [`${nameOf(reference)} to apply its present spec (${progress})`]);
    }
    // The edit may come later in the same apply, or not have reached the cache yet.
    const graceMs = pass.stopwatches.remaining('grace', timings.runGrace);
    if (graceMs > 0) return waiting('Pending', 'About to start.', graceMs);
    const live = await environment.manager.kube.get<DatabricksObject>(type, cached.metadata, {
      signal: context.signal,
      metadataOnly: true,
    });
    if (live?.metadata.uid !== cached.metadata.uid || live.metadata.generation !== cached.metadata.generation) {
      return waiting(
        'WaitingForReference',
        `Waiting for ${nameOf(reference)} to apply its latest edit.`,
        timings.transitionPoll,
      );
    }
  }
  return undefined;
}
