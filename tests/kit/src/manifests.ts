import { API_VERSION, READABLE_LABEL } from '@brickyard/api';

const manifest = (kind, name, spec) => ({ apiVersion: API_VERSION, kind, metadata: { name } as any, spec });

export const aNotebookTask = (key, fields = {}) => ({
  task_key: key,
  notebook_task: { notebook_path: `/Shared/${key}` },
  ...fields,
});

export const aJob = (name, settings = {}, spec = {}) =>
  manifest('Job', name, { settings: { tasks: [aNotebookTask('main')], ...settings }, ...spec });

export const aRun = (name, spec) => manifest('Run', name, spec);

export const aCluster = (name, settings = {}, spec = {}) =>
  manifest('Cluster', name, {
    settings: {
      spark_version: '16.4.x-scala2.12',
      node_type_id: 'm5d.large',
      ...('autoscale' in settings ? {} : { num_workers: 2 }),
      autotermination_minutes: 30,
      ...settings,
    },
    ...spec,
  });

export const aScope = (name, spec = {}) => manifest('SecretScope', name, spec);

export const aSecret = (name, values: Record<string, string | Buffer>, { readable = true } = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, labels: readable ? { [READABLE_LABEL]: 'true' } : {} },
  data: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, Buffer.from(value).toString('base64')])),
});

export const aConfigMap = (name, fields, { readable = true } = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, labels: readable ? { [READABLE_LABEL]: 'true' } : {} },
  ...fields,
});

export const aWorkspaceItem = (name, spec) => manifest('WorkspaceItem', name, spec);

export const aFile = (name, spec) => manifest('File', name, spec);

export const aPipeline = (name, settings = {}, spec = {}) =>
  manifest('Pipeline', name, {
    settings: {
      serverless: true,
      catalog: 'main',
      schema: 'ledger',
      libraries: [{ notebook: { path: '/Shared/flows' } }],
      ...settings,
    },
    ...spec,
  });

export const aSqlWarehouse = (name, settings = {}, spec = {}) =>
  manifest('SqlWarehouse', name, {
    settings: { cluster_size: '2X-Small', max_num_clusters: 1, auto_stop_mins: 10, ...settings },
    ...spec,
  });

export const aConnection = (name, spec, kind = 'Workspace') => manifest(kind, name, spec);

export const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });
