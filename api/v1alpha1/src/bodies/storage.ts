import { z } from 'zod';
import { fields, flag, text } from '../schema/fields';

function location(description: string, form: string): z.ZodObject<{ destination: z.ZodString }> {
  return z.object({ destination: text(`A path like ${form}.`) }).describe(description);
}

const dbfs = location('On DBFS.', 'dbfs:/folder/name');
const volumes = location('On a Unity Catalog volume.', '/Volumes/catalog/schema/volume/name');

const s3 = fields({
  canned_acl: text('The canned ACL of written objects.'),
  destination: text('A path like s3://bucket/name.'),
  enable_encryption: flag('Have S3 encrypt what is written.'),
  encryption_type: text('sse-s3 or sse-kms.'),
  endpoint: text('The S3 endpoint, in place of region.'),
  kms_key: text('The key for sse-kms.'),
  region: text("The bucket's region."),
})
  .required({ destination: true })
  .describe('In S3.');

export const logDestination = fields({ dbfs, s3, volumes });

export const initScript = fields({
  abfss: location('In Azure Data Lake Storage.', 'abfss://container@account.dfs.core.windows.net/name'),
  dbfs,
  file: location("On the node's own disk.", 'file:/folder/name'),
  gcs: location('In Google Cloud Storage.', 'gs://bucket/name'),
  s3,
  volumes,
  workspace: location('Among workspace files.', '/Shared/name'),
});
