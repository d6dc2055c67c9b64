import { clusterKind, jobKind, runKind, secretScopeKind } from '@brickyard/api';
import { expectAccepted, expectRefused, useApiServer } from './testing/api-server';
import { forEach, jobOf, notebook, secret, task } from './testing/specs';

const api = useApiServer();

const examples = [
  {
    kind: jobKind,
    spec: {
      settings: {
        schedule: { quartz_cron_expression: '0 0 3 * * ?', timezone_id: 'UTC' },
        queue: { enabled: false },
        tasks: [task({ ...notebook, existing_cluster_ref: { name: 'etl' } })],
      },
    },
    status: { id: '9007199254740993', recentRuns: [{ id: '7', phase: 'Failed' }] },
    columns: { ID: '9007199254740993', 'LAST RUN': 'Failed' },
  },
  {
    kind: runKind,
    spec: {
      runNow: { job_ref: { name: 'settle' }, job_parameters: { day: '2026-12-24' } },
      cancel: false,
      idempotencyKey: 'backfill-2026-12',
      captureOutput: true,
    },
    status: { id: '7', phase: 'Queued' },
    columns: { ID: '7', PHASE: 'Queued' },
  },
  {
    kind: clusterKind,
    spec: {
      settings: { spark_version: '16.4.x-scala2.12', node_type_id: 'm5d.large', num_workers: 0, cluster_name: '' },
      libraries: [{ pypi: { package: 'polars' } }, { whl: '/Volumes/main/etl/wheels/etl.whl' }],
      updatePolicy: 'Restart',
      state: 'Running',
    },
    status: { id: '1224-101500-abcd', state: 'RESIZING' },
    columns: { ID: '1224-101500-abcd', STATE: 'RESIZING' },
  },
  {
    kind: secretScopeKind,
    spec: {
      name: 'payments',
      secrets: [secret('db-password')],
      secretsFrom: [{ secretRef: { name: 'api-keys' }, prefix: 'api-' }],
      acls: [{ principal: 'payments-jobs', permission: 'READ' }],
      settings: { initial_manage_principal: 'users' },
    },
    status: { id: 'payments', secretCount: 3 },
    columns: { SCOPE: 'payments', SECRETS: '3' },
  },
];

function cells(table: string) {
  const [header = '', row = ''] = table.split('\n');
  const titles = [...header.matchAll(/\S+( \S+)*/g)];
  return Object.fromEntries(titles.map((title, i) => [title[0], row.slice(title.index, titles[i + 1]?.index).trim()]));
}

describe.each(examples)('a $kind.kind', ({ kind, spec, status, columns }) => {
  it('is created, read back unchanged and deleted', async () => {
    const object = await api.given(kind, spec);

    const { body } = await object.get();
    expect(body.spec).toEqual(spec);
    expect(body.status).toEqual({ observedGeneration: -1 });

    expectAccepted(await object.delete());
    expect((await object.get()).status).toBe(404);
  });

  it('shows in kubectl get whether it works, and why not', async () => {
    const object = await api.given(kind, spec);
    const condition = { lastTransitionTime: '2026-12-24T03:00:00Z', reason: 'Rejected', message: 'No such pool' };
    const conditions = [
      { ...condition, type: 'Stalled', status: 'True' },
      { ...condition, type: 'Ready', status: 'False' },
    ];
    expectAccepted(await object.setStatus({ ...status, conditions, url: 'https://dbc.example/7' }));

    const table = await api.kubectl(['get', kind.shortNames[0]!, object.name, '--output', 'wide']);

    expect(cells(table)).toMatchObject({
      ...columns,
      READY: 'False',
      REASON: 'Rejected',
      MESSAGE: 'No such pool',
      URL: 'https://dbc.example/7',
    });
  });

  it('can be orphaned at any time', async () => {
    const object = await api.given(kind, spec);
    expectAccepted(await object.setStatus(status));

    expect((await object.edit({ deletionPolicy: 'Orphan' })).body.spec.deletionPolicy).toBe('Orphan');
    expectRefused(await object.edit({ deletionPolicy: 'Keep' }), 'spec.deletionPolicy', '"Delete", "Orphan"');
  });

  it('keeps whatever is in extraSettings', async () => {
    const extraSettings = { tasks: [{ task_key: 'main', quantum_task: { qubits: 5, gates: [true, 'h'] } }], fast: 1.5 };
    expect((await api.given(kind, { ...spec, extraSettings })).body.spec.extraSettings).toEqual(extraSettings);
  });

  it('is refused with a misspelt field', async () => {
    const reply = await api.create(kind, { ...spec, deletionPolcy: 'Orphan' });
    expect(reply.status).toBe(400);
    expect(reply.body.message).toContain('unknown field "spec.deletionPolcy"');
  });

  it('is refused with no spec', async () => {
    expectRefused(await api.create(kind, undefined), 'spec', 'Required value');
  });
});

it('lists every kind under kubectl get databricks', async () => {
  for (const { kind, spec } of examples) await api.given(kind, spec, { name: 'listed', labels: { listed: 'true' } });

  const names = await api.kubectl(['get', 'databricks', '--selector', 'listed', '--output', 'name']);

  expect(names.trim().split('\n').sort()).toEqual(
    ['cluster', 'job', 'run', 'secretscope'].map((kind) => `${kind}.databricks.brickyard.dev/listed`),
  );
});

it('names a typo deep inside a task at kubectl apply', async () => {
  const job = api.manifest(jobKind, jobOf(forEach({ ...notebook, max_retires: 3 })));

  await expect(api.kubectl(['apply', '--filename', '-'], job)).rejects.toThrow(
    'unknown field "spec.settings.tasks[0].for_each_task.task.max_retires"',
  );
});

it("holds a running Cluster's edits unless told otherwise", async () => {
  expect((await api.given(clusterKind, { settings: {} })).body.spec.updatePolicy).toBe('WhenStopped');
});
