import { FINALIZER, type Job, RECONCILE_AT_ANNOTATION } from '@brickyard/api';
import { type JobDetails, JOBS_PAGE_SIZE } from '@brickyard/databricks';
import { samePrincipal } from '../connection/principal';
import { isCurrent, isDeleting, readyCondition } from '../lifecycle/object';
import { restraintOf } from '../lifecycle/restraint';
import { ownerInTags } from '../lifecycle/tags';
import { referencesIn } from '../references/fields';
import { hashOf } from '../settings/hash';
import type { Round, Surveyed } from '../survey/surveyed';
import { DesiredSettings } from '../tagged/desired-settings';
import { TAGS } from './job';
import { jobsWithNewsOfRuns } from './run-feed';

export const surveyedJobs: Surveyed<Job, JobDetails> = {
  pageSize: JOBS_PAGE_SIZE,
  intervalMs: ({ timings }) => timings.driftInterval,
  pagesPerSecond: ({ checkShare }) => 20 * checkShare,
  list: ({ api }) => api.jobs.list({ expandTasks: true }),
  alsoChanged: jobsWithNewsOfRuns,

  isEligible(job, now) {
    const isApplied =
      isCurrent(job) && readyCondition(job)?.reason !== 'Drifted' && job.status?.applied?.remoteHash !== undefined;
    const isRecorded = job.status?.record !== undefined;
    return (
      isApplied &&
      isRecorded &&
      !isDeleting(job) &&
      job.metadata.finalizers?.includes(FINALIZER) === true &&
      !restraintOf(job, now)
    );
  },

  /** A twin that status does not name yet. */
  concerned({ id, settings, creator }, round) {
    const { principal } = round.workspace.pin;
    const owner = ownerInTags(settings, TAGS);
    const isOurs = owner?.instance === round.environment.instanceId && samePrincipal(creator ?? principal, principal);
    const job = isOurs ? round.memberWithOwnerKey(owner.key) : undefined;
    return job?.status?.twins?.includes(id) ? undefined : job;
  },

  async sight({ settings }, job, round) {
    const { spec, status, metadata } = job;
    const owner = ownerInTags(settings, TAGS);
    if (owner?.instance !== round.environment.instanceId) return 'unseen';

    const hash = hashOf(new DesiredSettings({}, spec.ignoreFields ?? [], TAGS).managedPart(settings));
    const targets = await targetIds(job, round);
    // A target may have got a new id, or reconcile-at a new value, while no manager was there to be woken.
    const text = targets.length > 0 ? JSON.stringify(settings) : '';
    const isInStep = targets.every((id) => id !== undefined && text.includes(JSON.stringify(id)));
    const isUnanswered =
      round.previousAt === undefined && metadata.annotations?.[RECONCILE_AT_ANNOTATION] !== undefined;
    // A new principal needs a record in its own home folder.
    const isRecorded = status?.workspace?.principal === round.workspace.pin.principal;
    const isAsApplied = hash === status?.applied?.remoteHash || hash === status?.applied?.listedHash;
    return isAsApplied && isInStep && isRecorded && !isUnanswered ? 'agrees' : { differs: [hash, ...targets].join() };
  },
};

async function targetIds(job: Job, { environment, workspace }: Round<Job>): Promise<(string | undefined)[]> {
  const { references, lookups, timings } = environment;
  const ids = [];
  for (const reference of referencesIn(job.spec)) {
    ids.push(
      reference.isLookup
        ? (await lookups.idsOf(workspace, reference, timings.driftInterval / 2)).join() || undefined
        : references.target(job, reference)?.status?.id,
    );
  }
  return ids;
}
