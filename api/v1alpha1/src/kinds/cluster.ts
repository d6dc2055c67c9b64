import { z } from 'zod';
import { clusterFields } from '../bodies/cluster-settings';
import { library } from '../bodies/library';
import { withReferenceRules } from '../bodies/references';
import { idempotencyToken, tagsBesideMarks } from '../bodies/reserved';
import type { KindDefinition } from '../kind-definition';
import { clusterResource, MAX_CLUSTER_TAGS } from '../names';
import type { ApiObject } from '../object';
import { idColumn, printerColumns, stateColumn } from '../printer-columns';
import { fields, list, textId } from '../schema/fields';
import { exactlyOneOf, withRules } from '../schema/rules';
import { type ClusterStatus, clusterStatus } from '../status';
import { permissions } from './permissions';
import { adopt, adoptedIdStays, deletionPolicy, extraSettings, ignoreFields, managedFields } from './shared';

/** The API server needs a bound to price the rule on each library. */
const MAX_LIBRARIES = 1000;

const customTags = tagsBesideMarks(MAX_CLUSTER_TAGS, 'Tags for the cluster and its cloud resources.');

const clusterSpec = withRules(
  fields({
    settings: withReferenceRules(
      clusterFields
        .extend({ custom_tags: customTags.optional() })
        .describe('The body of clusters/create, as Databricks spells it.'),
    ),
    extraSettings: extraSettings('settings', { custom_tags: customTags, idempotency_token: idempotencyToken }),
    libraries: list(
      withRules(library, exactlyOneOf(...Object.keys(library.shape))),
      'Libraries to keep installed, each of exactly one type.',
    ).max(MAX_LIBRARIES),
    updatePolicy: z.enum(['WhenStopped', 'Restart']).meta({
      description:
        'Editing a running cluster restarts it. WhenStopped resizes at once and holds other edits until it stops; ' +
        'Restart applies them at once, and also restarts for a new version of a library that needs it.',
      default: 'WhenStopped',
    }),
    state: z
      .enum(['Running', 'Terminated'])
      .describe('Keep it running, or stopped. Absent: left to its users. Running excludes auto-termination.'),
    permissions: permissions('CAN_ATTACH_TO', 'CAN_RESTART', 'CAN_MANAGE'),
    ignoreFields,
    ...managedFields,
    adopt: adopt(textId("The cluster's id.")),
    deletionPolicy: deletionPolicy('stops the cluster and removes it for good'),
  }).required({ settings: true }),
  {
    rule:
      "!has(self.state) || self.state != 'Running'" +
      ' || !has(self.settings.autotermination_minutes) || self.settings.autotermination_minutes == 0',
    message: 'must be 0 or absent with state: Running, or the cluster is started again each time it stops for idleness',
    fieldPath: '.settings.autotermination_minutes',
  },
);

export type ClusterSpec = z.infer<typeof clusterSpec>;
export type Cluster = ApiObject<ClusterSpec, ClusterStatus>;

export const clusterKind: KindDefinition = {
  ...clusterResource,
  singular: 'databrickscluster',
  shortNames: ['dbxcluster'],
  description: 'An all-purpose Databricks cluster and its libraries, kept as declared here.',
  spec: clusterSpec,
  status: clusterStatus,
  rules: [adoptedIdStays],
  printerColumns: printerColumns(stateColumn, idColumn),
};
