import type { z } from 'zod';
import type { KindDefinition } from '../kind-definition';
import { fileResource } from '../names';
import type { ApiObject } from '../object';
import { fields } from '../schema/fields';
import { withRules } from '../schema/rules';
import { type FileStatus, pathStatus } from '../status';
import { contentColumns, contentFields, contentRules, remotePath } from './content';
import { deletionPolicy } from './shared';

const FORMS = '/Volumes/catalog/schema/volume/name or dbfs:/folder/name';

const fileSpec = withRules(
  fields({
    path: remotePath(
      `Where the file goes: ${FORMS}. Missing folders are made.`,
      { rule: "self.matches('^(/Volumes(/[^/]+){3}|dbfs:)/')", message: `must be like ${FORMS}` },
      { rule: "!self.startsWith('dbfs:/Volumes/')", message: 'is on a volume, so leave out "dbfs:"' },
    ),
    ...contentFields,
    deletionPolicy: deletionPolicy('removes the file'),
  }).required({ path: true }),
  ...contentRules,
);

export type FileSpec = z.infer<typeof fileSpec>;
/** Not `File`, which is a global. */
export type DatabricksFile = ApiObject<FileSpec, FileStatus>;

export const fileKind: KindDefinition = {
  ...fileResource,
  singular: 'databricksfile',
  shortNames: ['dbxfile'],
  description: 'A file on a Unity Catalog volume or on DBFS, kept as declared here.',
  spec: fileSpec,
  status: pathStatus,
  rules: [],
  printerColumns: contentColumns,
};
