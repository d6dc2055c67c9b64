import { jobResource, MAX_JOB_TAGS } from '@brickyard/api';
import type { JsonObject } from '@brickyard/databricks';
import { keyOf } from '@brickyard/runtime';
import { pageUrl, type Workspace } from '../connection/connect';
import type { Adapter } from '../lifecycle/adapter';
import { ownerInTags, ownerOf, refuseForgery, refuseTooManyTags, withOwnerTags } from '../lifecycle/marks';
import { TagSearch } from '../lifecycle/tag-search';
import { resolveReferences } from '../references/resolve';
import { requestBody } from '../settings/merge';
import { objectOf, textOf } from '../settings/shape';
import type { JobPass, RemoteJob } from './job';
import { recentRuns } from './recent-runs';
import { jobSettings } from './settings';
import { refuseBadTasks } from './tasks';

const TAGS = 'tags';

const DEPLOYERS = new Map([
  ['BUNDLE', 'a Databricks bundle'],
  ['SYSTEM_MANAGED', 'Databricks itself'],
]);

async function get({ api }: Workspace, id: string): Promise<RemoteJob | undefined> {
  const job = await api.jobs.get(id);
  if (!job) return undefined;
  const deployer = textOf(objectOf(job.settings, 'deployment'), 'kind');
  const managedBy = deployer && (DEPLOYERS.get(deployer) ?? deployer);
  return { ...job, owner: ownerInTags(job.settings, TAGS), managedBy };
}

function bodyOf({ spec, object }: JobPass): JsonObject {
  return { name: keyOf(object.metadata), ...requestBody(spec.settings, spec.extraSettings) };
}

export function jobAdapter(): Adapter<JobPass, RemoteJob, JsonObject> {
  const search = new TagSearch({ tagsField: TAGS, nameField: 'name', list: (api) => api.jobs.list(), get });
  return {
    type: jobResource,
    noun: 'job',
    facets: [jobSettings, recentRuns, search.twins],
    url: (pin, id) => pageUrl(pin, 'jobs', id),
    get,
    find: (workspace, pass) => search.find(workspace, pass, textOf(bodyOf(pass), 'name')),
    create: ({ api }, request) => api.jobs.create(request),

    render(pass, pin) {
      const body = bodyOf(pass);
      const resolved =
        refuseForgery(body) ??
        refuseTooManyTags(body, TAGS, MAX_JOB_TAGS) ??
        refuseBadTasks(body) ??
        resolveReferences(pass, body, pin);
      if (resolved.kind !== 'resolved') return resolved;
      return { kind: 'rendered', desired: withOwnerTags(resolved.body, TAGS, ownerOf(pass)) };
    },

    async remove({ workspace: { api }, remote }) {
      // Databricks does not promise that deleting a job stops its runs.
      await api.runs.cancelAll(remote.id);
      await api.jobs.delete(remote.id);
      return 'removed';
    },
  };
}
