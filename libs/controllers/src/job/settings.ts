import type { JsonObject } from '@brickyard/databricks';
import { computeDefaults } from '../cluster/defaults';
import { principalFields } from '../connection/principal';
import type { Finding } from '../lifecycle/adapter';
import { combined } from '../lifecycle/description';
import type { CertainDefaults } from '../settings/sure-match';
import type { DesiredSettings } from '../tagged/desired-settings';
import { HashedSettings } from '../tagged/hashed-settings';
import type { JobSubject } from './job';
import { effectOnLiveRun, outdatingLiveRun } from './live-run';
import { deletedTasks } from './tasks';

const defaults = {
  format: 'any',
  run_as: 'any',
  source: 'any',
  run_as_repl: 'any',
  retry_on_timeout: 'any',
  edit_mode: 'EDITABLE',
  max_concurrent_runs: 1,
  enabled: true,
  pause_status: 'UNPAUSED',
  run_if: 'ALL_SUCCESS',
  schema: 'default',
  ...computeDefaults,
};

const certainDefaults = (declared: JsonObject): CertainDefaults => ({
  email_notifications: {},
  webhook_notifications: {},
  no_alert_for_skipped_runs: false,
  timeout_seconds: 0,
  retry_on_timeout: false,
  run_as_repl: true,
  max_concurrent_runs: 1,
  pause_status: 'UNPAUSED',
  run_if: 'ALL_SUCCESS',
  enabled: true,
  source: declared.git_source ? 'GIT' : 'WORKSPACE',
});

export function jobSettings(subject: JobSubject, desired: DesiredSettings): Finding {
  return new HashedSettings(subject, desired, {
    noun: 'job',
    defaults,
    certainDefaults: certainDefaults(desired.body),
    keptFields: ['format', 'run_as'],
    undoneFields: ['run_as'],
    unlistedFields: ['parameters', 'run_as'],
    write: (body) => subject.workspace.api.jobs.reset(subject.remote.id, withRunAsUndone(subject, body)),
    aroundChange: (occasion, change) => outdatingLiveRun(subject, occasion, change),
    effectsOf: async (body, occasion) =>
      combined(
        deletedTasks(subject.remote.settings, body),
        occasion && (await effectOnLiveRun(subject, body, occasion)),
      ),
  }).finding();
}

/** `jobs/reset` keeps a run_as that is left out. Only one that we set is undone, so adoption never changes it. */
function withRunAsUndone({ pass, remote, workspace }: JobSubject, body: JsonObject): JsonObject {
  if ('run_as' in body || !pass.status.applied?.paths?.includes('run_as')) return body;
  return { ...body, run_as: principalFields(remote.creator ?? workspace.pin.principal) };
}
