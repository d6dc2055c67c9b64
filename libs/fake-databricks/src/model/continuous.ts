import { apiError } from '../http';
import { asObject, type JsonObject } from '../json';
import { CANCELLED } from './endings';
import { ownerOf } from './permissions';
import type { Continuity, Ending, Job, Run } from './records';
import { activeRunsOf, runJob, stopRun } from './runs';
import { HOUR_MS } from './timeline';
import type { World } from './world';

type Order = Pick<Run, 'creator' | 'request'>;

/** While it is paused, a continuous job behaves like any other. */
export const isContinuous = (settings: JsonObject): boolean =>
  asObject(settings.continuous).pause_status === 'UNPAUSED';

export function continuityOf(world: World, jobId: string): Continuity {
  const continuity = world.continuity.get(jobId) ?? { failuresInARow: 0 };
  world.continuity.set(jobId, continuity);
  return continuity;
}

function jobInNeedOfRun(world: World, jobId: string): Job | undefined {
  const job = world.jobs.get(jobId);
  return job && isContinuous(job.settings) && activeRunsOf(world, jobId).length === 0 ? job : undefined;
}

const serviceOrder = (world: World, { id, creator }: Job): Order => ({
  creator: ownerOf(world, { type: 'jobs', id }) ?? creator,
  request: {},
});

/** Plans the service's own start of a continuous job that has no run, after a save or after a run's `ending`. */
export function keepRunning(world: World, jobId: string, ending?: Ending): void {
  if (!jobInNeedOfRun(world, jobId)) return;
  const continuity = continuityOf(world, jobId);
  continuity.failuresInARow = ending?.result === 'FAILED' ? continuity.failuresInARow + 1 : 0;
  // A run that ends by itself must cost time, or catching up would never finish.
  const pauseMs = ending && ending.result !== 'CANCELED' ? Math.min(1000 * 2 ** continuity.failuresInARow, HOUR_MS) : 0;
  const startsAt = world.now + Math.max(pauseMs, world.timings.continuousStartMs);
  if (continuity.startsAt !== undefined && continuity.startsAt <= startsAt) return;
  continuity.startsAt = startsAt;
  world.timeline.after(startsAt - world.now, () => {
    if (continuity.startsAt !== startsAt) return;
    continuity.startsAt = undefined;
    const job = jobInNeedOfRun(world, jobId);
    if (job) runJob(world, job, { ...serviceOrder(world, job), trigger: 'CONTINUOUS' });
  });
}

/** The new run is queued until the old one has stopped. */
function restart(world: World, job: Job, order: Order): Run {
  for (const run of activeRunsOf(world, job.id).reverse()) stopRun(world, run, CANCELLED);
  Object.assign(continuityOf(world, job.id), { startsAt: undefined, failuresInARow: 0 });
  return runJob(world, job, { ...order, trigger: 'CONTINUOUS_RESTART' });
}

/** What `run-now` does to a continuous job. */
export function restartOnRequest(world: World, job: Job, order: Order): Run {
  const continuity = continuityOf(world, job.id);
  const { race, startsAt = Infinity } = continuity;
  if (!race && startsAt - world.now > world.timings.continuousStartMs) return restart(world, job, order);
  continuity.race = undefined;
  if (race?.serviceRestarts) restart(world, job, serviceOrder(world, job));
  throw apiError(409, 'CONFLICT', 'A concurrent request to run the continuous job is already in progress.');
}
