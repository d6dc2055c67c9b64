import type { JsonObject } from '@brickyard/databricks';
import { principalFields } from '../connection/principal';
import type { Finding } from '../lifecycle/adapter';
import type { DesiredSettings } from '../lifecycle/desired-settings';
import { hashedSettings } from '../lifecycle/hashed-settings';
import type { JobSubject } from './job';

const defaults = {
  format: 'any',
  run_as: 'any',
  source: 'any',
  new_cluster: 'any',
  run_as_repl: 'any',
  retry_on_timeout: 'any',
  edit_mode: 'EDITABLE',
  max_concurrent_runs: 1,
  enabled: true,
  pause_status: 'UNPAUSED',
  run_if: 'ALL_SUCCESS',
  schema: 'default',
};

export function jobSettings(subject: JobSubject, desired: DesiredSettings): Finding {
  const { pass, workspace, remote } = subject;
  return hashedSettings(subject, desired, {
    defaults,
    stickyFields: ['run_as'],
    unlistedFields: ['parameters', 'run_as'],
    async write(body, byEdit) {
      await workspace.api.jobs.reset(remote.id, withRunAsUndone(subject, body));
      if (byEdit && 'continuous' in remote.settings) pass.record({ outdatedRun: {} });
    },
  });
}

/** `jobs/reset` keeps a run_as that is left out. Only one that we set is undone, so adoption never changes it. */
function withRunAsUndone({ pass, remote, workspace }: JobSubject, body: JsonObject): JsonObject {
  if ('run_as' in body || !pass.status.applied?.paths?.includes('run_as')) return body;
  return { ...body, run_as: principalFields(remote.creator ?? workspace.pin.principal) };
}
