import assert from 'node:assert/strict';
import { collect } from '../../collect';
import { type Checks, condition, refusal, refused } from '../trial';

const tasks = [condition('check')];

export const jobs: Checks = {
  async 'creates, lists, replaces and deletes a job'({ api, own, wait, wire, observe }) {
    const tags = { brickyard_conformance: 'yes' };
    const id = await own.job('job', { tasks, tags, queue: { enabled: false }, description: 'größe "1"' });
    const listed = async () => (await collect(api.jobs.list())).find((job) => job.id === id);
    observe('jobListLagMs', await wait.until('the job is listed', listed));
    observe('jobListHasTags', (await listed())?.settings.tags !== undefined);
    const expanded = (await collect(api.jobs.list({ expandTasks: true }))).find((job) => job.id === id);
    assert.ok(expanded?.settings.tasks);

    const { settings } = (await api.jobs.get(id))!;
    assert.deepEqual([settings.tags, settings.queue, settings.description], [tags, { enabled: false }, 'größe "1"']);
    observe('fillsRunAs', settings.run_as !== undefined);

    await api.jobs.reset(id, { name: settings.name, tasks });
    const replaced = (await api.jobs.get(id))!.settings;
    assert.deepEqual([replaced.tags, replaced.queue], [undefined, { enabled: true }]);

    await api.runs.cancelAll(id);
    await own.deleteJob(id);
    const isForbidden = Boolean(await refusal(api.jobs.get(id), 'forbidden'));
    observe('deletedJob', isForbidden ? 'forbidden' : 'notFound');
    if (isForbidden) return;
    const absent = await wire.watch(() => api.jobs.get(id));
    assert.equal(absent.result, undefined);
    observe('notFoundStatus', absent.status);
    await refused(api.jobs.reset(id, { name: settings.name, tasks }), 'notFound');
    observe('deletingJobTwice', (await wire.watch(() => api.jobs.delete(id))).status === 200 ? 'ok' : 'notFound');
  },

  async 'reads every task of a job that fills more than a page'({ api, own, observe }) {
    const sorted = Array.from({ length: 101 }, (_, index) => `task-${1000 + index}`);
    const asSent = sorted.toReversed();
    const job = await api.jobs.get(await own.job('large', { tasks: asSent.map(condition) }));
    const keys = (job!.settings.tasks as any[]).map((task) => task.task_key);
    assert.deepEqual(keys.toSorted(), sorted);
    observe('keyedListOrder', `${keys}` === `${sorted}` ? 'sorted' : 'shuffled');
  },

  async 'keeps an id exact inside a job'({ api, own, observe }) {
    const child = await own.job('child', { tasks });
    const caller = { tasks: [{ task_key: 'call', run_job_task: { job_id: child } }] };
    const parent = await own.job('parent', caller);
    assert.equal(((await api.jobs.get(parent))!.settings.tasks as any[])[0].run_job_task.job_id, child);

    await own.deleteJob(child);
    observe('saveChecksReferences', Boolean(await refusal(own.job('orphan', caller), 'rejected')));
  },

  async 'reports bad settings as refused, with nothing done'({ own, observe }) {
    const error = await refused(own.job('bad', { tasks: [...tasks, ...tasks] }), 'rejected');
    assert.equal(error.mayHaveActed, false);
    const unknownValue = own.job('enum', { tasks: [{ ...condition('check'), run_if: 'NO_SUCH_VALUE' }] });
    observe('unknownEnumValues', (await refusal(unknownValue, 'rejected')) ? 'rejected' : 'dropped');
  },

  async 'lists jobs that share a name'({ api, own, wait, wire, observe }) {
    const ids: string[] = [];
    while (ids.length < 3) ids.push(await own.job('twin', { tasks }));
    const listed = async () =>
      (await collect(api.jobs.list({ name: own.name('twin') }))).filter(({ id }) => ids.includes(id)).length;
    await wait.until('all three are listed', async () => (await listed()) === 3);

    const page = async (limit, token = '') => {
      const query = new URLSearchParams({ name: own.name('twin'), limit, ...(token && { page_token: token }) });
      const { status, body } = await wire.request(`/api/2.2/jobs/list?${query}`);
      assert.equal(status, 200);
      return body;
    };
    const first = await page('1');
    const firstId = ids.find((id) => id === String(first.jobs[0].job_id));
    assert(firstId, 'The name filter let another job through');
    await own.deleteJob(firstId);
    await wait.until('two are listed', async () => (await listed()) === 2);
    const second = await page('1', first.next_page_token);
    observe('listPaging', second.next_page_token ? 'cursor' : 'offset');
  },
};
