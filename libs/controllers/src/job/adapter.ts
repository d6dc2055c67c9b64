import { jobResource, MAX_JOB_TAGS } from '@brickyard/api';
import { deployerOf } from '../lifecycle/marks';
import { ownerInTags } from '../lifecycle/tags';
import type { TaggedKind } from '../tagged/adapter';
import { type JobPass, type RemoteJob, TAGS } from './job';
import { liveRun } from './live-run';
import { pauseJob } from './pause';
import { recentRuns } from './recent-runs';
import { jobSettings } from './settings';
import { surveyedJobs } from './surveyed';
import { refuseBadTasks } from './tasks';

export const jobs: TaggedKind<JobPass, RemoteJob> = {
  type: jobResource,
  noun: 'job',
  page: ['jobs'],
  nameField: 'name',
  tagsPath: TAGS,
  mostTags: MAX_JOB_TAGS,
  permissionsType: 'jobs',
  facets: [jobSettings, liveRun, recentRuns],
  checksPerSecond: 20,
  surveyed: surveyedJobs,
  refuse: refuseBadTasks,
  pause: pauseJob,
  recordedFields: ({ applied, outdatedRun }) => ({
    applied: applied?.paths && { paths: applied.paths },
    // A rebuild restarts nothing.
    outdatedRun: outdatedRun && { id: outdatedRun.id, unasked: true },
  }),
  list: (api) => api.jobs.list(),
  create: ({ api }, body) => api.jobs.create(body),

  async get({ api }, id) {
    const job = await api.jobs.get(id);
    return job && { ...job, owner: ownerInTags(job.settings, TAGS), managedBy: deployerOf(job.settings) };
  },

  async remove({ workspace: { api }, remote }) {
    // Databricks does not promise that deleting a job stops its runs.
    await api.runs.cancelAll(remote.id);
    await api.jobs.delete(remote.id);
    return 'removed';
  },
};
