import { apiError, check, doesNotExist, invalidState } from '../http';
import { asObject, asText, type JsonObject } from '../json';
import { checkImmutables, completePipeline } from '../rules/pipeline-settings';
import { closeAccessList, openAccessList } from './permissions';
import type { Pipeline } from './records';
import type { World } from './world';

export function findPipeline(world: World, id: string): Pipeline {
  const pipeline = world.pipelines.get(id);
  if (!pipeline) throw doesNotExist(`The specified pipeline ${id} was not found.`);
  return pipeline;
}

function requireFreeName(world: World, request: JsonObject): void {
  if (request.allow_duplicate_names || !world.pipelines.values().some(({ settings }) => settings.name === request.name))
    return;
  throw apiError(
    409,
    'RESOURCE_CONFLICT',
    `The pipeline name '${asText(request.name)}' is already used by another pipeline.`,
  );
}

const stateFor = (settings: JsonObject): Pipeline['state'] => (settings.continuous ? 'RUNNING' : 'IDLE');

/** With `dry_run`, it checks and completes the pipeline but does not keep it. */
export function createPipeline(world: World, request: JsonObject, creator: string): Pipeline {
  const id = world.chance.uuid();
  const settings = completePipeline(world, id, request);
  requireFreeName(world, request);
  const pipeline = {
    id,
    creator,
    settings,
    lastModified: world.now,
    state: stateFor(settings),
    restarts: 0,
    deleting: false,
    tablesDropped: false,
  };
  if (request.dry_run) return pipeline;
  world.pipelines.set(id, pipeline);
  openAccessList(world, { type: 'pipelines', id }, creator);
  return pipeline;
}

export function editPipeline(world: World, pipeline: Pipeline, request: JsonObject): void {
  const { id, settings: before, lastModified } = pipeline;
  if (pipeline.deleting) throw invalidState(`Pipeline ${id} is being deleted.`);
  check((request.id ?? id) === id, `The id in the settings is not that of pipeline ${id}.`);
  if (Number(request.expected_last_modified ?? lastModified) < lastModified) {
    throw apiError(409, 'RESOURCE_CONFLICT', `Pipeline ${id} was modified after expected_last_modified.`);
  }
  const settings = completePipeline(world, id, request);
  if (!request.storage && !request.catalog) settings.storage = before.storage;
  checkImmutables(before, settings);
  if (before.run_as && !request.run_as) {
    const name = asText(Object.values(asObject(before.run_as))[0]);
    check(
      world.switches.pipelineEditWithoutRunAs === 'kept',
      `Once configured, run_as of the pipeline can not be set to null. Please set run_as to ${name}.`,
    );
    settings.run_as = before.run_as;
  }
  if (settings.name !== before.name) requireFreeName(world, request);
  // Two edits within one millisecond must still be told apart by the lock.
  world.pipelines.set(id, {
    ...pipeline,
    settings,
    state: stateFor(settings),
    restarts: pipeline.restarts + Number(pipeline.state === 'RUNNING' && settings.continuous === true),
    lastModified: Math.max(world.now, lastModified + 1),
  });
}

export function stopPipeline(world: World, pipeline: Pipeline): void {
  world.pipelines.set(pipeline.id, { ...pipeline, state: 'IDLE' });
}

export function deletePipeline(
  world: World,
  pipeline: Pipeline,
  { cascade, afterMs }: { cascade: boolean; afterMs: number },
): void {
  const { id } = pipeline;
  world.pipelines.set(id, { ...pipeline, deleting: true, tablesDropped: pipeline.tablesDropped || cascade });
  world.timeline.after(afterMs, () => {
    const last = world.pipelines.get(id);
    if (!last) return;
    world.pipelines.delete(id);
    world.deletedPipelines.set(id, { ...last, state: 'DELETED' });
    closeAccessList(world, { type: 'pipelines', id });
  });
}
