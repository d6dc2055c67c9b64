import assert from 'node:assert/strict';
import { type Checks, condition, NOBODY, refused } from '../trial';

export const permissions: Checks = {
  async 'replaces the grants of a job, and tells an unknown principal from an absent job'({ api, own }) {
    const id = await own.job('grants', { tasks: [condition('check')] });
    const read = () => api.permissions.get('jobs', id);
    const set = (...grants) => api.permissions.set('jobs', id, grants);
    const owner = (await read()).find(({ permission_level }) => permission_level === 'IS_OWNER');
    assert(owner, 'The job has no owner');

    const viewers = { group_name: 'users', permission_level: 'CAN_VIEW' };
    await set(owner, viewers);
    assert.deepEqual(new Set(await read()), new Set([owner, viewers]));
    await refused(set(viewers), 'rejected');
    await refused(set(owner, { ...viewers, group_name: NOBODY }), 'rejected');
    await set(owner);
    assert.deepEqual(await read(), [owner]);
  },
};
