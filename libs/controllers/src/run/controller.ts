import { runResource } from '@brickyard/api';
import type { Controller } from '@brickyard/runtime';
import { addKindController } from '../lifecycle/controller';
import type { Environment } from '../lifecycle/environment';
import { reconcileRun } from './reconciler';
import { surveyedRuns } from './surveyed';

export function addRunController(environment: Environment, jobs: Controller): void {
  const { cache } = addKindController(environment, runResource, reconcileRun, { surveyed: surveyedRuns });

  // So that a Job's recentRuns need not wait for its next drift check.
  cache.onChange((previous, current) => {
    const name = current?.spec.runNow?.job_ref?.name;
    const hasEnded = previous?.status?.completionTime === undefined && current?.status?.completionTime !== undefined;
    if (previous && hasEnded && name !== undefined) jobs.enqueue({ namespace: previous.metadata.namespace, name });
  });
}
