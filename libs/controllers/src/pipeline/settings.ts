import { DatabricksError, type JsonObject } from '@brickyard/databricks';
import { computeDefaults } from '../cluster/defaults';
import type { Finding } from '../lifecycle/adapter';
import { type Outcome, stalled } from '../lifecycle/outcome';
import type { DesiredSettings } from '../tagged/desired-settings';
import { HashedSettings } from '../tagged/hashed-settings';
import { refuseTakenName } from '../tagged/taken-name';
import { listed } from '../text';
import { receiptsOf, sparingRestarts } from './continuous';
import { IMMUTABLE, immutableChanges, withImmutablesOf } from './immutable';
import type { PipelineSubject } from './pipeline';
import { spelledAs } from './spelling';

const certainDefaults = { channel: 'CURRENT', edition: 'ADVANCED' };

const defaults = {
  ...computeDefaults,
  ...certainDefaults,
  storage: 'any',
  run_as: 'any',
  pipeline_type: 'any',
  connection_id: 'any',
  gateway_storage_name: 'any',
  'event_log.catalog': 'any',
  'event_log.schema': 'any',
};

/** Databricks takes it from the connection, whatever is sent. */
const SOURCE_TYPE = 'ingestion_definition.source_type';

const RESTART_WARNING = 'Restarts the continuous pipeline if it is running, as any write does.';

export function pipelineSettings(subject: PipelineSubject, desired: DesiredSettings): Finding {
  const { remote } = subject;
  const isContinuous = remote.settings.continuous === true;
  const respelled: PipelineSubject = {
    ...subject,
    get remote() {
      return { ...subject.remote, settings: spelledAs(desired.body, subject.remote.settings) };
    },
  };
  const settings = new HashedSettings(respelled, desired, {
    noun: 'pipeline',
    defaults,
    certainDefaults,
    keptFields: [...IMMUTABLE, 'run_as', 'pipeline_type', SOURCE_TYPE],
    unlistedFields: ['run_as'],
    // Not every workspace shows a run_as.
    unprovenFields: remote.settings.run_as ? [SOURCE_TYPE] : [SOURCE_TYPE, 'run_as'],
    disrupts: isContinuous || desired.over(remote.settings).continuous === true,
    receipts: isContinuous || desired.body.continuous === true ? receiptsOf(desired.managedPart(), defaults) : [],
    write: (body) => update(subject, body),
    effectsOf: () => ({ warnings: isContinuous ? [RESTART_WARNING] : [] }),
  });
  const finding = isContinuous ? sparingRestarts(subject, settings) : settings.finding();
  if (finding?.kind !== 'change') return finding;

  // Nobody can edit an immutable field in Databricks, so drift in one is only a new way of writing it.
  const actual = respelled.remote.settings;
  const refused = finding.cause === 'drift' || subject.isNew ? [] : immutableChanges(desired.over(actual), actual);
  if (refused.length === 0) return finding;
  const paths = [...new Set([...refused, ...(finding.routine ? [] : finding.paths)])];
  return {
    kind: 'change',
    cause: 'edit',
    paths,
    describe: async (stored) => ({ fields: (await finding.describe(stored)).fields }),
    meanwhile: refusal(refused),
  };
}

/**
 * Databricks refuses an update that leaves out a run_as. With the time of our read, it also refuses one that would undo
 * a later change, or restart the pipeline a second time after a lost reply.
 */
function update({ workspace, remote }: PipelineSubject, body: JsonObject): Promise<void> {
  const { id, settings, lastModified } = remote;
  const request = {
    run_as: settings.run_as,
    ...withImmutablesOf(settings, body),
    expected_last_modified: lastModified,
  };
  return workspace.api.pipelines.update(id, request).catch(retryConflict).catch(refuseTakenName);
}

/** The next read settles it. A taken name has the same status, and is of another kind. */
function retryConflict(error: unknown): never {
  if (!(error instanceof DatabricksError) || error.kind !== 'rejected' || error.status !== 409) throw error;
  const { operation, message, status, code, mayHaveActed } = error;
  throw new DatabricksError({ kind: 'invalidState', operation, message, status, code, mayHaveActed });
}

function refusal(paths: readonly string[]): Outcome {
  const rule = paths.includes('catalog') ? ' A pipeline cannot switch between storage and catalog.' : '';
  return stalled(
    'Rejected',
    `Databricks cannot change ${listed(paths)} of a pipeline that exists, so nothing of spec.settings was applied.${rule} Declare what the pipeline has now. Or delete this object and apply it again: the old tables stay, and the new pipeline starts without their checkpoints.`,
  );
}
