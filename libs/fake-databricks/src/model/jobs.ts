import { apiError, check, invalidState } from '../http';
import { asNumber, asObjects, asText, type JsonObject, omit, unlessEmpty } from '../json';
import { checkUniqueKeys } from '../rules/job-checks';
import { KEYED_LISTS } from '../rules/job-parts';
import { completeJob } from '../rules/job-settings';
import { keepRunning } from './continuous';
import { JOB_DELETED } from './endings';
import { closeAccessList, identityField, openAccessList } from './permissions';
import type { Job } from './records';
import { activeRunsOf, admitQueued, deleteRun, hasEnded, setRunTimeout, stopRun } from './runs';
import { HOUR_MS } from './timeline';
import type { World } from './world';

export function findJob(world: World, id: string): Job {
  const job = world.jobs.get(id);
  if (!job) throw world.notFound(`Job ${id} does not exist.`);
  return job;
}

export function countJobCreation(world: World): void {
  const { jobsPerHour } = world.quotas;
  if (world.jobsCreatedInLastHour >= jobsPerHour) {
    throw invalidState(`There were already ${jobsPerHour} jobs created in past 3600 seconds, exceeding rate limit.`);
  }
  world.jobsCreatedInLastHour++;
  world.timeline.after(HOUR_MS, () => world.jobsCreatedInLastHour--);
}

export function createJob(world: World, sent: JsonObject, creator: string): Job {
  const settings = completeJob(world, sent);
  if (world.jobs.size >= world.quotas.savedJobs) {
    throw apiError(400, 'QUOTA_EXCEEDED', `The quota of ${world.quotas.savedJobs} saved jobs has been reached.`);
  }
  countJobCreation(world);
  if (world.switches.fillsRunAs) {
    settings.run_as ??= { [identityField(creator)]: creator };
  }
  const job = { id: world.chance.int64(), serial: world.nextSerial(), creator, createdAt: world.now, settings };
  world.jobs.set(job.id, job);
  openAccessList(world, { type: 'jobs', id: job.id }, creator);
  keepRunning(world, job.id);
  return job;
}

export function resetJob(world: World, job: Job, sent: JsonObject): void {
  const settings = completeJob(world, sent);
  settings.run_as ??= job.settings.run_as;
  world.jobs.set(job.id, { ...job, settings });
  for (const run of activeRunsOf(world, job.id)) setRunTimeout(world, run, asNumber(settings.timeout_seconds));
  admitQueued(world, job.id);
  keepRunning(world, job.id);
}

const MERGED_LISTS = ['tasks', 'job_clusters'];

export function updateJob(world: World, job: Job, changes: JsonObject, removals: readonly string[]): void {
  checkUniqueKeys(changes);
  for (const path of removals) {
    const [field = '', key] = path.split('/');
    const removable = !field.includes('.') && (key === undefined || MERGED_LISTS.includes(field));
    check(removable, `Cannot remove '${path}': nested fields cannot be removed.`);
  }
  const settings = { ...omit(job.settings, removals), ...changes };
  for (const list of MERGED_LISTS) {
    const keyOf = (entry: JsonObject): string => asText(entry[KEYED_LISTS[list] ?? '']);
    const kept = asObjects(job.settings[list]).filter(
      (entry) => !removals.includes(list) && !removals.includes(`${list}/${keyOf(entry)}`),
    );
    const merged = new Map([...kept, ...asObjects(changes[list])].map((entry) => [keyOf(entry), entry]));
    settings[list] = unlessEmpty([...merged.values()]);
  }
  resetJob(world, job, settings);
}

export function deleteJob(world: World, job: Job): void {
  const { deletingJobStopsRuns, deletingJobDeletesRuns } = world.switches;
  world.jobs.delete(job.id);
  world.deletedJobs.add(job.id);
  closeAccessList(world, { type: 'jobs', id: job.id });
  for (const run of world.keptRuns.ofJob(job.id)) {
    if (deletingJobStopsRuns) stopRun(world, run, JOB_DELETED);
    if (!deletingJobDeletesRuns) continue;
    if (hasEnded(run)) deleteRun(world, run);
    else run.onEnd.push(() => deleteRun(world, run));
  }
}

/** The stored settings, with the fields that the service has begun to add. */
export function settingsOf(world: World, { settings }: Job): JsonObject {
  const tasks = asObjects(settings.tasks).map((task) => ({ ...world.addedFields.task, ...task }));
  return { ...world.addedFields.job, ...settings, tasks: unlessEmpty(tasks) };
}
