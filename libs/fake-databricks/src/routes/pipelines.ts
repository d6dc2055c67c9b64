import { check } from '../http';
import { asObject, asText, type JsonObject, omit, pick, unlessEmpty } from '../json';
import { mayAccess, type Need, ownerOf, requireAccess } from '../model/permissions';
import { createPipeline, deletePipeline, editPipeline, findPipeline } from '../model/pipelines';
import type { Pipeline } from '../model/records';
import { bodyOf, type Call, type Handler, numberParameter } from './call';
import { pageNewestFirst } from './paging';

/** Sent with the spec, and read back beside it. */
const OUTSIDE_SPEC = ['run_as', 'parameters'];

function accessiblePipeline({ world, caller, target: id }: Call, need: Need): Pipeline {
  const pipeline = findPipeline(world, id);
  requireAccess(world, { type: 'pipelines', id }, caller, need);
  return pipeline;
}

const summaryOf = ({ world }: Call, { id, settings, state, creator }: Pipeline): JsonObject => ({
  pipeline_id: id,
  name: settings.name,
  state,
  creator_user_name: creator,
  run_as_user_name: Object.values(asObject(settings.run_as))[0] ?? ownerOf(world, { type: 'pipelines', id }),
});

/** No source says how to escape a quote, so a pattern cannot hold one. A backslash makes the next character plain. */
function nameMatcher(filter: string | null): RegExp {
  if (!filter) return /^/;
  const pattern = /^name LIKE '((?:[^'\\]|\\[^'])*)'$/i.exec(filter)?.[1];
  check(pattern !== undefined, `Invalid filter: ${filter}`);
  const source = pattern.replace(/%+|\\?./gsu, (part) => {
    if (part.startsWith('%')) return '.*';
    return part === '_' ? '.' : `\\u{${(part.codePointAt(part.startsWith('\\') ? 1 : 0) ?? 0).toString(16)}}`;
  });
  return new RegExp(`^${source}$`, 'isu');
}

export const pipelineRoutes = {
  'POST /api/2.0/pipelines': (call) => {
    const request = bodyOf(call, 'CreatePipeline');
    const { id, settings } = createPipeline(call.world, request, call.caller.name);
    return request.dry_run ? { effective_settings: omit(settings, OUTSIDE_SPEC) } : { pipeline_id: id };
  },

  'GET /api/2.0/pipelines': (call) => {
    const { world, caller, query } = call;
    const size = numberParameter(call, 'max_results') ?? 25;
    check(size >= 1 && size <= 100, `Invalid max_results ${size}: it must be between 1 and 100.`);
    const matcher = nameMatcher(query.get('filter'));
    const matching = world.pipelines
      .listed()
      .filter(({ id }) => mayAccess(world, { type: 'pipelines', id }, caller, 'view'))
      .filter(({ settings }) => matcher.test(asText(settings.name)))
      // The list goes by ascending id, so a new pipeline can turn up on any page.
      .map((pipeline) => ({ pipeline, serial: -parseInt(pipeline.id.replace('-', '').slice(0, 12), 16) }));
    const { items, nextToken } = pageNewestFirst(call, 'pipelines', matching, size);
    return {
      statuses: unlessEmpty(items.map(({ pipeline }) => summaryOf(call, pipeline))),
      next_page_token: nextToken,
    };
  },

  'GET /api/2.0/pipelines/{id}': (call) => {
    const { world, target } = call;
    const deleted = world.switches.deletedPipeline === 'stateDeleted' ? world.deletedPipelines.get(target) : undefined;
    const pipeline = deleted ?? accessiblePipeline(call, 'view');
    return {
      ...summaryOf(call, pipeline),
      ...pick(pipeline.settings, OUTSIDE_SPEC),
      spec: omit(pipeline.settings, OUTSIDE_SPEC),
      last_modified: pipeline.lastModified,
    };
  },

  'PUT /api/2.0/pipelines/{id}': (call) => {
    editPipeline(call.world, accessiblePipeline(call, 'manage'), bodyOf(call, 'EditPipeline'));
    return {};
  },

  'DELETE /api/2.0/pipelines/{id}': (call) => {
    const { world, query } = call;
    const cascade = query.get('cascade') !== 'false';
    deletePipeline(world, accessiblePipeline(call, 'manage'), { cascade, afterMs: world.timings.pipelineDeleteMs });
    return {};
  },
} satisfies Record<string, Handler>;
