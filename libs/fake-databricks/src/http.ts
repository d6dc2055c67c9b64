import { type Json, toJsonText } from './json';

export interface HttpRequest {
  readonly method: string;
  /** Absolute, or a path with its query. */
  readonly url: string;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly body?: string | Uint8Array | undefined;
}

export interface HttpReply {
  readonly status: number;
  readonly headers: Record<string, string>;
  /** Bytes only for the download of a file. */
  readonly body: string | Uint8Array;
}

export function jsonReply(status: number, body: Json, headers: Record<string, string> = {}): HttpReply {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body: toJsonText(body) };
}

export function htmlReply(status: number, title: string): HttpReply {
  const body = `<html><head><title>${title}</title></head><body><h2>${title}</h2></body></html>`;
  return { status, headers: { 'content-type': 'text/html; charset=utf-8' }, body };
}

export const loginPage = (): HttpReply => htmlReply(200, 'Databricks - Sign In');

/** Ends a request with this reply. From a test control it reaches the test, which can read the message. */
export class Refusal extends Error {
  readonly reply: HttpReply;

  constructor(message: string, reply: HttpReply) {
    super(message);
    this.reply = reply;
  }
}

export const apiError = (status: number, code: string | number, message: string): Refusal =>
  new Refusal(message, jsonReply(status, { error_code: code, message }));

export const invalidParameter = (message: string): Refusal => apiError(400, 'INVALID_PARAMETER_VALUE', message);
export const invalidState = (message: string): Refusal => apiError(400, 'INVALID_STATE', message);
export const malformed = (message: string): Refusal => apiError(400, 'MALFORMED_REQUEST', message);
export const permissionDenied = (message: string): Refusal => apiError(403, 'PERMISSION_DENIED', message);
export const doesNotExist = (message: string): Refusal => apiError(404, 'RESOURCE_DOES_NOT_EXIST', message);

export const alreadyExists = (message: string): Refusal => apiError(400, 'RESOURCE_ALREADY_EXISTS', message);

export function check(holds: boolean, message: string): asserts holds {
  if (!holds) throw invalidParameter(message);
}
