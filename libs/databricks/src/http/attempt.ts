import { type Failure, invalidInput } from '../errors';
import { isObject, type JsonObject, parseExactly, serialize } from '../json';
import { MAX_REQUEST_BYTES } from '../limits';
import type { Call } from './call';
import { isWrite } from './endpoints';
import { type HttpReply, type HttpRequest, NoReply } from './exchange';
import { failureOf } from './failure';
import { MalformedReply } from './reply';

export type Outcome<T> =
  | { readonly value: T }
  /** `repeat` says which requests may be sent again: all, only those that are harmless twice, or none. */
  | { readonly failure: Failure; readonly repeat: 'always' | 'ifHarmless' | 'never' };

export function encode(origin: string, { endpoint, query = {}, body }: Call<unknown>): Omit<HttpRequest, 'signal'> {
  const url = new URL(endpoint.path, origin);
  for (const [name, values = []] of Object.entries(query)) {
    for (const value of [values].flat()) url.searchParams.append(name, value);
  }
  if (body === undefined) return { method: 'GET', url: url.href, headers: {} };
  const [type, text] =
    body instanceof URLSearchParams
      ? ['application/x-www-form-urlencoded', body.toString()]
      : ['application/json', serialize(endpoint.operation, body)];
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_REQUEST_BYTES) {
    throw invalidInput(
      endpoint.operation,
      `The request is ${bytes} bytes, and Databricks takes at most ${MAX_REQUEST_BYTES}`,
    );
  }
  return { method: 'POST', url: url.href, headers: { 'content-type': type }, body: text };
}

export function decode<T>(
  call: Call<T>,
  reply: HttpReply | NoReply,
  context: { now: number; secrets: readonly string[] },
): Outcome<T> {
  const unavailable = (problem: string, details: Partial<Failure>): Failure => ({
    kind: 'unavailable',
    message: `${call.endpoint.operation}: ${problem}`,
    mayHaveActed: true,
    ...details,
  });
  if (reply instanceof NoReply) {
    const repeat = ({ neverConnected: 'always', dropped: 'ifHarmless', overLimit: 'never' } as const)[reply.reason];
    return { failure: unavailable(reply.message, { mayHaveActed: reply.reason !== 'neverConnected' }), repeat };
  }
  if (reply.status < 200 || reply.status >= 300) {
    const failure = failureOf(call, reply, context);
    if (failure.kind === 'throttled' && reply.status === 429) return { failure, repeat: 'always' };
    return { failure, repeat: failure.kind === 'unavailable' || failure.kind === 'throttled' ? 'ifHarmless' : 'never' };
  }
  try {
    return { value: call.read(parseSuccess(call, reply.body), reply.headers) };
  } catch (error) {
    if (!(error instanceof MalformedReply)) throw error;
    return { failure: unavailable(`the reply ${error.message}`, { status: reply.status }), repeat: 'ifHarmless' };
  }
}

function parseSuccess({ endpoint, parse = parseExactly }: Call<unknown>, text: string): JsonObject {
  if (text === '' && isWrite(endpoint)) return {};
  let body: unknown;
  try {
    body = parse(text);
  } catch {
    throw new MalformedReply('is not JSON, so it may be a login page; check the host and the workspace id');
  }
  if (!isObject(body)) throw new MalformedReply('is not a JSON object');
  if ('error_code' in body) throw new MalformedReply('has the status of a success and the body of an error');
  return body;
}
