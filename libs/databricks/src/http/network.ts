import http from 'node:http';
import https from 'node:https';
import axios, { type AxiosInstance, isAxiosError } from 'axios';
import { isLoopback } from '../host';
import { isList, isObject } from '../json';
import { MAX_REPLY_BYTES } from '../limits';
import { errorCode, type HttpReply, type HttpRequest, NoReply } from './exchange';

/** Idle sockets go before a load balancer drops them, because a reset leaves a create in doubt. */
const POOL = { keepAlive: true, timeout: 30_000 };

/** The only place that knows axios. Its errors hold the token and the request body, so none leaves this file. */
export class Network {
  readonly #agents = { httpAgent: new http.Agent(POOL), httpsAgent: new https.Agent(POOL) };
  readonly #axios: AxiosInstance;
  #inFlight = 0;
  #closed = false;

  constructor(origin: string) {
    this.#axios = axios.create({
      ...this.#agents,
      adapter: 'http',
      proxy: isLoopback(new URL(origin)) ? false : undefined,
      maxRedirects: 0,
      maxContentLength: MAX_REPLY_BYTES,
      responseType: 'text',
      transformRequest: [],
      transformResponse: [],
      validateStatus: null,
    });
  }

  async send({ body, ...request }: HttpRequest): Promise<HttpReply> {
    this.#inFlight++;
    try {
      const reply = await this.#axios.request<string>({ ...request, data: body });
      const headers = Object.entries(reply.headers).map(([name, value]) => [name, String(value)] as const);
      return { status: reply.status, headers: Object.fromEntries(headers), body: reply.data };
    } catch (error) {
      if (isAxiosError(error) && error.message.startsWith('maxContentLength')) throw NoReply.tooLarge();
      throw NoReply.from(error, isAxiosError(error) && cameBeforeSending(error.cause));
    } finally {
      this.#inFlight--;
      this.#dropSocketsIfDone();
    }
  }

  close(): void {
    this.#closed = true;
    this.#dropSocketsIfDone();
  }

  #dropSocketsIfDone(): void {
    if (this.#closed && this.#inFlight === 0) Object.values(this.#agents).forEach((agent) => agent.destroy());
  }
}

/** A failed lookup, connect or certificate check. A reset proves nothing, even on a socket that was reused. */
function cameBeforeSending(error: unknown): boolean {
  if (!isObject(error)) return false;
  if (isList(error.errors)) return error.errors.every(cameBeforeSending);
  if (error.syscall === 'connect' || error.syscall === 'getaddrinfo') return true;
  return /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNABLE_TO_VERIFY_LEAF_SIGNATURE)$|(^|_)CERT(_|$)/.test(
    errorCode(error) ?? '',
  );
}
