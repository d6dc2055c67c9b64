import { z } from 'zod';
import type { KindDefinition } from '../kind-definition';
import { FEDERATION_SERVICE_ACCOUNT, READABLE_LABEL, sharedWorkspaceResource, workspaceResource } from '../names';
import type { ApiObject } from '../object';
import { idColumn, printerColumns } from '../printer-columns';
import { dataKey, fields, flag, list, objectName, text } from '../schema/fields';
import { labelSelector } from '../schema/label-selector';
import { exactlyOneOf, withRules } from '../schema/rules';
import { type SharedWorkspaceStatus, type WorkspaceStatus, workspaceStatus } from '../status';

const secretKey = z.object({
  name: objectName(`A Secret labelled ${READABLE_LABEL}: "true".`),
  key: dataKey('The key in that Secret.'),
});

const clientId = text("The service principal's application id.").min(1);

const scopes = list(
  z
    .string()
    .max(128)
    .regex(/^[A-Za-z0-9_.:-]+$/),
  'The OAuth scopes to ask for, such as jobs and workspace. Absent: all-apis.',
)
  .min(1)
  .max(64);

const signIns = fields({
  token: z
    .object({ secretKeyRef: secretKey.describe('Where the token is.') })
    .describe('Sign in with a personal access token.'),
  oauth: z
    .object({ clientId, clientSecretRef: secretKey.describe('Where its OAuth secret is.'), scopes: scopes.optional() })
    .describe('Sign in as a Databricks service principal, with a secret.'),
  entra: fields({
    tenantId: text("The Entra tenant's id.").min(1),
    clientId,
    clientSecretRef: secretKey.describe(
      `Where its client secret is. Absent: a token of the ServiceAccount ${FEDERATION_SERVICE_ACCOUNT} stands in.`,
    ),
  })
    .required({ tenantId: true, clientId: true })
    .describe('Sign in through Microsoft Entra.'),
  federation: fields({
    clientId: clientId.describe("The service principal's application id. Absent: an account-wide policy decides."),
    audience: text('An audience that the federation policy in Databricks accepts.').min(1),
    scopes,
  })
    .required({ audience: true })
    .describe(`Sign in with a token of the ServiceAccount ${FEDERATION_SERVICE_ACCOUNT}, and no stored secret.`),
});

const auth = withRules(signIns, exactlyOneOf(...Object.keys(signIns.shape)));

const workspaceSpec = z.object({
  host: text("The workspace's address, as your browser shows it. It must be among the manager's --allowed-hosts.")
    .min(1)
    .max(2048),
  auth: auth.describe('One way to sign in. Its Secret or ServiceAccount is in this namespace.'),
});

const sharedWorkspaceSpec = workspaceSpec.extend({
  auth: auth.describe("One way to sign in. Its Secret or ServiceAccount is in the manager's namespace."),
  namespaceSelector: labelSelector
    .describe('The namespaces that may use it, all as one principal. Absent: none. Empty: all.')
    .optional(),
  allowAdoption: flag('Let those namespaces adopt whatever the principal can reach. Absent: false.').optional(),
});

export type WorkspaceSpec = z.infer<typeof workspaceSpec>;
export type Workspace = ApiObject<WorkspaceSpec, WorkspaceStatus>;
export type SharedWorkspaceSpec = z.infer<typeof sharedWorkspaceSpec>;
export type SharedWorkspace = ApiObject<SharedWorkspaceSpec, SharedWorkspaceStatus>;

const connection = {
  status: workspaceStatus,
  rules: [],
  printerColumns: printerColumns({ name: 'Workspace', type: 'string', jsonPath: '.spec.host' }, idColumn, {
    name: 'Principal',
    type: 'string',
    jsonPath: '.status.principal',
  }),
};

export const workspaceKind: KindDefinition = {
  ...workspaceResource,
  ...connection,
  singular: 'databricksworkspace',
  shortNames: ['dbxws'],
  description: 'A connection to a Databricks workspace, for the objects of its own namespace.',
  spec: workspaceSpec,
};

export const sharedWorkspaceKind: KindDefinition = {
  ...sharedWorkspaceResource,
  ...connection,
  singular: 'databrickssharedworkspace',
  shortNames: ['dbxsws'],
  description: 'A connection to a Databricks workspace that an administrator lends to namespaces.',
  spec: sharedWorkspaceSpec,
};
