import { check, malformed } from '../http';
import type { Json, JsonObject } from '../json';
import type { Principal } from '../model/records';
import type { World } from '../model/world';
import { decodeRequest } from '../schema/decode';

/** An authenticated request. */
export interface Call {
  readonly world: World;
  readonly caller: Principal;
  readonly credential: 'pat' | 'oauth';
  readonly origin: string;
  readonly query: URLSearchParams;
  readonly body: Json;
}

export type Handler = (call: Call) => JsonObject;

export const bodyOf = (call: Call, message: string): JsonObject => decodeRequest(call.world, message, call.body);

export function textParameter({ query }: Call, name: string): string {
  const value = query.get(name);
  check(value !== null && value !== '', `Missing required field: ${name}`);
  return value;
}

export function idParameter(call: Call, name: string): string {
  const value = textParameter(call, name);
  if (!/^\d{1,19}$/.test(value)) throw malformed(`Could not parse request object: expected int64 for field '${name}'.`);
  return value;
}

export const numberParameter = (call: Call, name: string): number | undefined =>
  call.query.has(name) ? Number(idParameter(call, name)) : undefined;

export const flagParameter = ({ query }: Call, name: string): boolean => query.get(name) === 'true';
