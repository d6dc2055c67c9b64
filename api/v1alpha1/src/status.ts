import { z } from 'zod';
import { keyedList } from './schema/fields';

const optionalText = (description: string): z.ZodOptional<z.ZodString> => z.string().describe(description).optional();
const optionalTime = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().meta({ description, format: 'date-time' }).optional();

const condition = z.object({
  type: z.string().describe('Ready, Reconciling or Stalled; on a Run also Complete or Failed.'),
  status: z.enum(['True', 'False', 'Unknown']).describe('Whether the condition holds.'),
  reason: z.string().describe('The cause, as one word to look up.'),
  message: z.string().describe('What is wrong and what to do.'),
  lastTransitionTime: z.string().meta({ description: 'When status last changed.', format: 'date-time' }),
  observedGeneration: z.int().describe('The generation that the condition speaks of.').optional(),
});

const workspacePin = z.object({
  host: z.string().describe('Its address.'),
  id: optionalText('Its numeric id.'),
  principal: z.string().describe('The principal that last saw the object there.'),
});

const commonStatus = z.object({
  observedGeneration: z.int().describe('The generation that was last looked at; -1 before the first look.').optional(),
  id: optionalText('The id in Databricks.'),
  url: optionalText('The page in Databricks.'),
  conditions: keyedList(condition, 'type', 'Whether it works and, if not, why.').optional(),
  workspace: workspacePin.describe('The workspace that the id belongs to.').optional(),
  adopted: z.boolean().describe('It existed before this object, so deletionPolicy defaults to Orphan.').optional(),
  unblockedGeneration: z.int().describe('The generation for which all of dependsOn has been Ready.').optional(),
  createRequestedAt: optionalTime('A create may have been sent at this time, and its result has not been seen yet.'),
  missingSince: optionalTime('Since then Databricks says that it does not exist, which is not believed yet.'),
});

const applied = z.object({
  generation: z.int().describe('The generation that was last applied, or bound.').optional(),
  requestHash: optionalText('A hash of the settings that were sent.'),
  settingsHash: optionalText('A hash of the declared settings, ignored fields included, if there are any.'),
  remoteHash: optionalText('A hash of what Databricks made of them.'),
  listedHash: optionalText('The same without the fields that a listing leaves out, if it has any.'),
  paths: z
    .array(z.string())
    .describe(
      'Fields that were sent, whose removal from the spec needs a write, and a hash of each value that reads may hide.',
    )
    .optional(),
  notKept: z.array(z.string()).describe('Hashes of the differences that survived the last write.').optional(),
});

const appliedPermissions = z.object({
  requestHash: optionalText('A hash of the grants that were sent.'),
  remoteHash: optionalText('A hash of the grants that Databricks then showed.'),
});

const managedStatus = commonStatus.extend({
  applied: applied.describe('What was last written, to tell an edit from drift.').optional(),
  permissions: appliedPermissions.describe('The permissions that were last written.').optional(),
  takenOverFrom: optionalText('The instance that it was taken from. A takeover happens once.'),
  pendingId: optionalText('The name or path that the create in createRequestedAt was for.'),
  replaces: optionalText('The id that vanished from Databricks, until its replacement is in place.'),
  replaced: z.array(z.string()).describe('The latest ids that vanished, in case one of them comes back.').optional(),
  record: optionalText('A hash of the ownership record in Databricks, or why there is none.'),
  refusedName: optionalText('Someone else held its name or path. It is not taken until an edit or reconcile-at.'),
  deletion: z.enum(['sent', 'accepted']).describe('How far its delete in Databricks has come.').optional(),
  twins: z.array(z.string()).describe('Other ids that our principal created with the same marks.').optional(),
  repairs: z.array(z.string()).describe('Times of the latest drift repairs of this generation.').optional(),
});

const runPhase = z.enum(['Pending', 'Queued', 'Running', 'Succeeded', 'Failed', 'Cancelled']);

const recentRun = z.object({
  id: z.string().describe('The run id.'),
  phase: runPhase.describe('How far it is, or how it ended.'),
  startTime: optionalTime('When it started.'),
  completionTime: optionalTime('When it ended.'),
  url: optionalText('Its page in Databricks.'),
});

export const jobStatus = managedStatus.extend({
  recentRuns: z.array(recentRun).describe('The latest runs, newest first, ten at most.').optional(),
  outdatedRun: z
    .object({
      id: optionalText('Its id, once known.'),
      unasked: z.boolean().describe('No edit to the settings outdated it, so it is not restarted.').optional(),
    })
    .describe('The live run of a continuous job, if it started before the last edit.')
    .optional(),
});

const taskStatus = z.object({
  key: z.string().describe('The task_key.'),
  phase: z.enum([...runPhase.options, 'Skipped']).describe('How far it is, or how it ended.'),
  runId: optionalText('The id of its latest attempt.'),
  error: optionalText('Why it failed.'),
  output: optionalText('The exit value of its notebook, with captureOutput.'),
  outputTruncated: z.boolean().describe('The exit value is longer than output shows.').optional(),
});

export const runStatus = commonStatus.extend({
  phase: runPhase.describe('How far it is, or how it ended.').optional(),
  startTime: optionalTime('When it started.'),
  completionTime: optionalTime('When it ended.'),
  tasks: z.array(taskStatus).describe('Its tasks; of a very large run, the failed and active ones first.').optional(),
  unverifiedId: optionalText('A run that a key or an annotation led to, until it is shown to match the request.'),
  executionRecord: z
    .object({
      hash: optionalText('A hash of what it says.'),
      missing: z.boolean().describe('It could not be written.').optional(),
    })
    .describe('The ownership record that keeps it from executing again after a rebuild.')
    .optional(),
});

const libraryStatus = z.object({
  name: z.string().describe('Its type and name.'),
  hash: z.string().describe('Identifies the declared library.'),
  state: optionalText('Its installation state in Databricks.'),
  message: optionalText('Why it failed.'),
});

const restartRequest = z.object({
  requestHash: z.string().describe('A hash of the settings that were sent.'),
  remoteHash: z.string().describe('A hash of the settings that the cluster had before.'),
  startedAt: z.int().describe('When the cluster had last started before, in epoch milliseconds.').optional(),
});

export const clusterStatus = managedStatus.extend({
  state: optionalText('PENDING, RUNNING, RESIZING, RESTARTING, TERMINATING or TERMINATED.'),
  stateMessage: optionalText('Why it is stopped.'),
  startAttempts: z.int().describe('Starts of this generation that followed a fault, since it last ran.').optional(),
  restartRequest: restartRequest.describe('An edit may have restarted it, and no reply has been seen.').optional(),
  libraryReplacedAfter: z
    .int()
    .describe('When it had last started, in epoch milliseconds, if an edit has since replaced a library.')
    .optional(),
  libraries: z.array(libraryStatus).describe('The libraries that this object installed.').optional(),
});

const secretStatus = z.object({
  key: z.string().describe('Its key in the scope.'),
  sourceVersion: optionalText('The version of the Secret that its value came from.'),
  updatedAt: optionalText('The timestamp that Databricks gave our write, in epoch milliseconds.'),
});

export const secretScopeStatus = managedStatus.extend({
  secretCount: z.int().describe('How many secrets this object keeps in the scope.').optional(),
  secrets: z.array(secretStatus).describe('The keys that this object wrote. Only these are ever pruned.').optional(),
  acls: z.array(z.string()).describe('The principals that this object granted. Only these are ever pruned.').optional(),
});

export const pathStatus = managedStatus.extend({
  size: z.int().describe('Its size in bytes.').optional(),
  stampBefore: optionalText('A hash of the size and time of what an unconfirmed upload was to replace.'),
  objectId: optionalText("A workspace object's numeric id. Another one at the same path is somebody else's."),
});

export const pipelineStatus = managedStatus.extend({
  state: optionalText('Its state in Databricks, such as IDLE, RUNNING or FAILED.'),
});

export const sqlWarehouseStatus = managedStatus.extend({
  state: optionalText('STARTING, RUNNING, STOPPING, STOPPED or DELETING.'),
  stopRequested: z.boolean().describe('An edit may have started it, so it must be stopped again.').optional(),
});

export const workspaceStatus = commonStatus
  .pick({ observedGeneration: true, id: true, url: true, conditions: true })
  .extend({ principal: optionalText('Who the credential signs in as.') });

export type WorkspacePin = z.infer<typeof workspacePin>;
export type CommonStatus = z.infer<typeof commonStatus>;
export type ManagedStatus = z.infer<typeof managedStatus>;
export type JobStatus = z.infer<typeof jobStatus>;
export type RunStatus = z.infer<typeof runStatus>;
export type TaskStatus = z.infer<typeof taskStatus>;
export type ClusterStatus = z.infer<typeof clusterStatus>;
export type SecretScopeStatus = z.infer<typeof secretScopeStatus>;
export type WorkspaceItemStatus = z.infer<typeof pathStatus>;
export type FileStatus = z.infer<typeof pathStatus>;
export type PipelineStatus = z.infer<typeof pipelineStatus>;
export type SqlWarehouseStatus = z.infer<typeof sqlWarehouseStatus>;
export type WorkspaceStatus = z.infer<typeof workspaceStatus>;
export type SharedWorkspaceStatus = WorkspaceStatus;
