import { invalidInput } from '../errors';
import type { HttpRequest } from './exchange';

declare const declared: unique symbol;

export interface Endpoint {
  /** Only `declareEndpoint` can give it, so that `endpointNames` misses none. */
  readonly [declared]: true;
  /** The path without its version, such as `jobs/create`. */
  readonly operation: string;
  readonly path: string;
  /** Default: POST with a body, else GET. */
  readonly method?: HttpRequest['method'];
  /** Set where the request does not go to the workspace. */
  readonly origin?: string;
  /** `once` is a write that does harm when it is repeated. */
  readonly effect: 'read' | 'token' | 'repeatable' | 'once';
  /** Databricks' published limit for a workspace. */
  readonly perSecond?: number;
  /** Set where several endpoints share one limit. */
  readonly budget?: string;
}

const names: string[] = [];

export function declareEndpoint(endpoint: Omit<Endpoint, typeof declared>): Endpoint {
  const { objectType, action } = metricLabels(endpoint);
  names.push(`${objectType}/${action}`);
  return endpoint as Endpoint;
}

/** Every endpoint that the client can call, as the `objectType/action` of its requests' records. */
export function endpointNames(): string[] {
  return names.toSorted();
}

/** Makes the endpoints of one version of an API. */
export function endpointsOf(
  version: string,
  shared: Pick<Endpoint, 'perSecond' | 'budget'> = {},
): (operation: string, effect: Endpoint['effect'], perSecond?: number) => Endpoint {
  return (operation, effect, perSecond) =>
    declareEndpoint({ operation, path: `/api/${version}/${operation}`, effect, perSecond, ...shared });
}

/** A URL resolves `.` and `..` however they are escaped, so they cannot be sent as names. */
export function isPathSegment(text: string): boolean {
  return !/^\.{0,2}$|\p{Cs}/u.test(text);
}

/** The endpoint with more segments on its path, each of which stays text. */
export function below(endpoint: Endpoint, ...segments: readonly string[]): Endpoint {
  if (!segments.every(isPathSegment)) {
    throw invalidInput(endpoint.operation, 'An id or a part of a path must be valid text, and not empty, "." or ".."');
  }
  return { ...endpoint, path: [endpoint.path, ...segments.map(encodeURIComponent)].join('/') };
}

export function isWrite({ effect }: Endpoint): boolean {
  return effect === 'repeatable' || effect === 'once';
}

export function metricLabels({ operation }: Pick<Endpoint, 'operation'>): { objectType: string; action: string } {
  const [objectType = '', ...action] = operation.replace(/^jobs\/(runs\/|(?=run-now))/, 'runs/').split('/');
  return { objectType, action: action.join('/') };
}
