import { MAX_PIPELINE_TAGS, pipelineResource } from '@brickyard/api';
import { deployerOf } from '../lifecycle/marks';
import { ownerInTags } from '../lifecycle/tags';
import type { TaggedKind } from '../tagged/adapter';
import { refuseTakenName } from '../tagged/taken-name';
import type { PipelinePass, PipelineSubject, RemotePipeline } from './pipeline';
import { pipelineSettings } from './settings';

const TAGS = 'tags';

export const pipelines: TaggedKind<PipelinePass, RemotePipeline> = {
  type: pipelineResource,
  noun: 'pipeline',
  page: ['pipelines'],
  nameField: 'name',
  tagsPath: TAGS,
  mostTags: MAX_PIPELINE_TAGS,
  permissionsType: 'pipelines',
  facets: [pipelineSettings, pipelineState],
  listsWithoutTags: true,
  hasUniqueNames: true,
  recordedFields: ({ applied }) => ({ applied: applied?.paths && { paths: applied.paths } }),
  list: (api) => api.pipelines.list(),
  create: ({ api }, body) => api.pipelines.create(body).catch(refuseTakenName),

  async get({ api }, id) {
    const pipeline = await api.pipelines.get(id);
    if (!pipeline) return undefined;
    return { ...pipeline, owner: ownerInTags(pipeline.settings, TAGS), managedBy: deployerOf(pipeline.settings) };
  },

  async remove({ workspace, remote }) {
    await workspace.api.pipelines.delete(remote.id);
    return 'removed';
  },
};

function pipelineState({ pass, remote }: PipelineSubject): undefined {
  pass.record({ state: remote.state });
}
