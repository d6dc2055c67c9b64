import assert from 'node:assert/strict';
import { type Checks, refused } from '../trial';

export const identity: Checks = {
  async 'knows who it is and where'({ api, wire, observe }) {
    const { principal, workspaceId } = await api.identity();
    assert.match(workspaceId ?? '', /^[\w.-]+$/);
    assert.deepEqual(await api.identity({ fresh: true }), { principal, workspaceId });
    const headers = { 'x-databricks-workspace-id': undefined };
    const unaddressed = await wire.request('/api/2.0/preview/scim/v2/Me', { headers });
    if (unaddressed.status !== 429) observe('unifiedHost', unaddressed.body?.userName !== principal);
  },

  async 'tells a bad token from missing rights'({ stranger, wire, observe }) {
    const { status, body } = await wire.watch(() => refused(stranger.identity(), 'unauthenticated'));
    observe('badTokenReply', `${body ? 'json' : 'html'}${status}`);
  },
};
