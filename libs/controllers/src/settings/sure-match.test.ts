import fc from 'fast-check';
import { differences } from './diff';
import { hiddenFields } from './hidden';
import { isSureMatch } from './sure-match';

const DEFAULTS = { timeout_seconds: 0, run_if: 'ALL_SUCCESS' };
const task = fc.record(
  {
    timeout_seconds: fc.constantFrom(0, 60),
    run_if: fc.constantFrom('ALL_SUCCESS', 'ALL_DONE'),
    disabled: fc.boolean(),
    health: fc.constant({}),
  },
  { requiredKeys: [] },
);
const job = fc
  .dictionary(fc.constantFrom('a', 'b'), task, { minKeys: 1 })
  .map((tasks) => ({ tasks: Object.entries(tasks).map(([task_key, fields]) => ({ task_key, ...fields })) }));
const stored = ({ tasks }) => ({
  tasks: tasks.map((fields) => ({ ...DEFAULTS, ...fields })).sort((a, b) => b.task_key.localeCompare(a.task_key)),
});

it('is sure exactly when writing the spec would store what is there', () => {
  const pair = fc.oneof(
    fc.tuple(job, job),
    job.map((one) => [one, one]),
  );
  const property = fc.property(pair, ([declared, earlier]) => {
    const isSame = expect.objectContaining(stored(declared)).asymmetricMatch(stored(earlier));
    expect(isSureMatch(declared, stored(earlier), DEFAULTS)).toBe(isSame);
  });
  fc.assert(property, { seed: 12, numRuns: 1000 });
});

const table_update = { table_names: ['main.raw.a'] };
const docker_image = { url: 'image', basic_auth: { username: 'ann' } };

it.each([
  [{ trigger: { table_update } }, ['trigger.table_update.condition']],
  [{ triggers: [{ periodic: {} }, { table_update }] }, ['triggers[1].table_update.condition']],
  [{ trigger: { table_update: { ...table_update, condition: 'ANY_UPDATED' } } }, []],
  [
    { tasks: [{ task_key: 'a', new_cluster: { policy_id: '1' } }] },
    ['tasks[a].new_cluster.apply_policy_default_values'],
  ],
  [{ docker_image }, ['docker_image.basic_auth.password']],
  [{ tags: { 'trigger.table_update.table_names': 'a' } }, []],
])('knows what %j may hide, and is then never sure', (settings, hidden) => {
  expect(hiddenFields(settings)).toEqual(hidden);
  expect(isSureMatch(settings, settings, {})).toBe(hidden.length === 0);
});

it("takes a missing condition for hidden only on a table's trigger", () => {
  const trigger = { table_update: { condition: 'ANY_UPDATED' }, model: { condition: 'MODEL_CREATED' } };
  expect(differences({ trigger }, {}).map(({ path, writeOnly = false }) => [path, writeOnly])).toEqual([
    ['trigger.table_update.condition', true],
    ['trigger.model.condition', false],
  ]);
});
