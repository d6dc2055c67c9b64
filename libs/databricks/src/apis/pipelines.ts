import { unlessNotFound } from '../errors';
import { absenceOf, absenceOfOnly } from '../http/absence';
import type { Send } from '../http/call';
import { declareEndpoint, below } from '../http/endpoints';
import { listing } from '../http/pages';
import { checkSameId, nothing, objectIn, objectsIn, optionalText, optionalTime, textIn } from '../http/reply';
import type { JsonObject } from '../json';

export interface PipelineDetails {
  readonly id: string;
  readonly settings: JsonObject;
  readonly state?: string;
  readonly creator?: string;
  readonly lastModified?: number;
}

export interface PipelinesApi {
  /** A name that is taken throws `alreadyExists`, here and in `update`. */
  create(spec: JsonObject): Promise<string>;
  /** Undefined too once its state is DELETED. */
  get(id: string): Promise<PipelineDetails | undefined>;
  /** The settings hold only the name, which must match exactly if one is given. */
  list(options?: { readonly name?: string }): AsyncIterable<PipelineDetails>;
  update(id: string, spec: JsonObject): Promise<void>;
  /** Keeps its tables. */
  delete(id: string): Promise<void>;
}

const path = '/api/2.0/pipelines';
const reads = { path, effect: 'read', budget: 'pipelines/read', perSecond: 150 } as const;
const writes = { path, budget: 'pipelines/write', perSecond: 50 };
const GET = declareEndpoint({ ...reads, operation: 'pipelines/get' });
const LIST = declareEndpoint({ ...reads, operation: 'pipelines/list' });
const CREATE = declareEndpoint({ ...writes, operation: 'pipelines/create', effect: 'once' });
const UPDATE = declareEndpoint({ ...writes, operation: 'pipelines/update', method: 'PUT', effect: 'repeatable' });
const DELETE = declareEndpoint({ ...writes, operation: 'pipelines/delete', method: 'DELETE', effect: 'repeatable' });

export function pipelinesApi(send: Send): PipelinesApi {
  return {
    create: (spec) => send({ endpoint: CREATE, body: spec, read: (reply) => textIn(reply, 'pipeline_id') }),
    async get(id) {
      const read = (reply: JsonObject): PipelineDetails | undefined => {
        checkSameId(textIn(reply, 'pipeline_id'), id);
        return reply.state === 'DELETED' ? undefined : readPipeline(reply, settingsOf(reply));
      };
      return unlessNotFound(send({ endpoint: below(GET, id), read, isAbsence: absenceOfOnly('pipeline', id) }));
    },
    list: ({ name } = {}) =>
      listing(send, {
        endpoint: LIST,
        query: { max_results: '100', filter: name === undefined ? undefined : nameFilter(name) },
        read: (reply) =>
          objectsIn(reply, 'statuses')
            .filter((entry) => entry.state !== 'DELETED' && (name === undefined || entry.name === name))
            .map((entry) => readPipeline(entry, { name: entry.name })),
      }),
    update: async (id, spec) =>
      send({ endpoint: below(UPDATE, id), body: { ...spec, id }, read: nothing, isAbsence: absenceOf('pipeline', id) }),
    delete: async (id) =>
      unlessNotFound(
        send({
          endpoint: below(DELETE, id),
          query: { cascade: 'false' },
          read: nothing,
          isAbsence: absenceOfOnly('pipeline', id),
        }),
      ),
  };
}

/** The filter has no documented escapes, so a wildcard stands for whatever could end the pattern. */
function nameFilter(name: string): string {
  return `name LIKE '${name.replace(/[^\w ./-]+/g, '%')}'`;
}

/** Two of the settings come back beside `spec`, and the id inside it. */
function settingsOf(pipeline: JsonObject): JsonObject {
  const { id: _id, ...spec } = objectIn(pipeline, 'spec');
  const beside = Object.entries(pipeline).filter(([field]) => field === 'run_as' || field === 'parameters');
  return { ...spec, ...Object.fromEntries(beside) };
}

function readPipeline(pipeline: JsonObject, settings: JsonObject): PipelineDetails {
  return {
    id: textIn(pipeline, 'pipeline_id'),
    settings,
    state: optionalText(pipeline.state),
    creator: optionalText(pipeline.creator_user_name),
    lastModified: optionalTime(pipeline.last_modified),
  };
}
