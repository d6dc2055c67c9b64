import { runResource } from '@brickyard/api';
import type { Controller } from '@brickyard/runtime';
import { addKindController } from '../lifecycle/controller';
import type { Environment } from '../lifecycle/environment';
import type { Conclusion } from '../lifecycle/outcome';
import { LiveVersions } from '../references/live-versions';
import { reconcileRun } from './reconciler';
import type { RunPass } from './run';
import { Turns } from './slots';
import type { Shared } from './start';
import { surveyedRuns } from './surveyed';

export function addRunController(environment: Environment, jobs: Controller): void {
  const { manager } = environment;
  const shared: Shared = { turns: new Turns(manager.clock), versions: new LiveVersions(manager) };
  const reconcile = (pass: RunPass): Promise<Conclusion> => reconcileRun(pass, shared);
  const { cache } = addKindController(environment, runResource, reconcile, { surveyed: surveyedRuns });

  // So that a Job's recentRuns need not wait for its next drift check.
  cache.onChange((previous, current) => {
    const name = current?.spec.runNow?.job_ref?.name;
    const hasEnded = previous?.status?.completionTime === undefined && current?.status?.completionTime !== undefined;
    if (previous && hasEnded && name !== undefined) jobs.enqueue({ namespace: previous.metadata.namespace, name });
  });
}
