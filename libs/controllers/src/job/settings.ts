import type { JsonObject } from '@brickyard/databricks';
import { principalFields } from '../connection/principal';
import type { Finding } from '../lifecycle/adapter';
import type { DesiredSettings } from '../lifecycle/desired-settings';
import { hashedSettings } from '../lifecycle/hashed-settings';
import type { JobSubject } from './job';
import { outdatingLiveRun } from './live-run';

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
  // Those of a job cluster.
  availability: 'any',
  zone_id: 'any',
  first_on_demand: 'any',
  spot_bid_price_percent: 100,
  spot_bid_max_price: -1,
  node_type_id: 'any',
  driver_node_type_id: 'any',
  driver_instance_pool_id: 'any',
  enable_elastic_disk: 'any',
  enable_local_disk_encryption: 'any',
  data_security_mode: 'any',
};

export function jobSettings(subject: JobSubject, desired: DesiredSettings): Finding {
  return hashedSettings(subject, desired, {
    defaults,
    stickyFields: ['run_as'],
    unlistedFields: ['parameters', 'run_as'],
    write: (body) => subject.workspace.api.jobs.reset(subject.remote.id, withRunAsUndone(subject, body)),
    aroundEdit: (edit) => outdatingLiveRun(subject, edit),
  });
}

/** `jobs/reset` keeps a run_as that is left out. Only one that we set is undone, so adoption never changes it. */
function withRunAsUndone({ pass, remote, workspace }: JobSubject, body: JsonObject): JsonObject {
  if ('run_as' in body || !pass.status.applied?.paths?.includes('run_as')) return body;
  return { ...body, run_as: principalFields(remote.creator ?? workspace.pin.principal) };
}
