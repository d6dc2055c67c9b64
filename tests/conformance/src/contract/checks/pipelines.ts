import assert from 'node:assert/strict';
import { collect } from '../../collect';
import { type Checks, refused } from '../trial';

export const pipelines: Checks = {
  // It is not continuous and no update is asked for, so it starts nothing.
  async 'creates, lists, edits and deletes a pipeline'({ api, own, wait, wire, observe }) {
    const name = own.name('pipeline');
    const spec = { name, libraries: [{ notebook: { path: `/Shared/${own.name('absent')}` } }] };
    const tags = { brickyard_conformance: 'yes' };
    const id = await own.pipeline('pipeline', { ...spec, tags });
    const listed = async () => (await collect(api.pipelines.list({ name }))).some((pipeline) => pipeline.id === id);
    observe('pipelineListLagMs', await wait.until('the pipeline is listed', listed));
    await refused(own.pipeline('pipeline', spec), 'alreadyExists');

    const read = async () => (await api.pipelines.get(id))!.settings;
    const { storage, tags: saved } = await read();
    assert.deepEqual(saved, tags);
    await api.pipelines.update(id, { ...spec, development: true });
    const edited = await read();
    assert.deepEqual([edited.development, edited.tags, edited.storage], [true, undefined, storage]);

    await api.pipelines.delete(id);
    await wait.until('the pipeline is gone', async () => !(await api.pipelines.get(id)));
    observe(
      'deletedPipeline',
      (await wire.watch(() => api.pipelines.get(id))).status === 200 ? 'stateDeleted' : 'notFound',
    );
  },
};
