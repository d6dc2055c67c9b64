import { setMaxListeners } from 'node:events';
import type { Clock } from '@brickyard/clock';
import { abortable } from './abort';
import { type ClustersApi, clustersApi } from './apis/clusters';
import { type JobsApi, jobsApi } from './apis/jobs';
import { type LibrariesApi, librariesApi } from './apis/libraries';
import { type RunsApi, runsApi } from './apis/runs';
import { type Identity, readIdentity } from './apis/scim';
import { type SecretsApi, secretsApi } from './apis/secrets';
import type { Authenticator } from './auth/authenticator';
import { AUTH_TYPES, authenticatorFor, checkCredentials } from './auth/credentials';
import type { WorkspaceConfig } from './config';
import { ConfigError } from './errors';
import { checkWorkspaceId } from './host';
import { type Caller, type RequestRecord, type Send, sharedCaller } from './http/call';
import type { HttpAdapter } from './http/exchange';
import { Network } from './http/network';
import { Requester } from './http/requester';

export interface ClientOptions {
  readonly clock: Clock;
  /** Our share of each published rate limit. */
  readonly rateLimitScale: number;
  /** Brickyard's version, for the User-Agent. */
  readonly version: string;
  readonly onRequest?: (record: RequestRecord) => void;
  /** Replaces the network. */
  readonly adapter?: HttpAdapter;
}

/**
 * Each `get` gives undefined only when Databricks says that this very id does not exist, and any doubt throws.
 * Deletes and cancels take "not found" as success. An id, name or token argument wins over the body's own field.
 */
export interface Databricks {
  readonly identity: () => Promise<Identity>;
  readonly jobs: JobsApi;
  readonly runs: RunsApi;
  readonly clusters: ClustersApi;
  readonly libraries: LibrariesApi;
  readonly secrets: SecretsApi;
}

/** The connections, token and budgets of one principal in one workspace. */
export class WorkspaceClient {
  readonly origin: string;
  readonly #workspaceId: string | undefined;
  readonly #network: Network;
  readonly #requester: Requester;
  readonly #authenticator: Authenticator;
  #identity: Promise<Identity> | undefined;

  constructor({ host, credentials }: WorkspaceConfig, options: ClientOptions) {
    checkCredentials(credentials);
    if (!(options.rateLimitScale > 0)) throw new ConfigError('The rate limit scale must be a number above 0');
    this.origin = host.origin;
    this.#workspaceId = host.workspaceId;
    this.#network = new Network(host.origin);
    this.#requester = new Requester({
      ...options,
      origin: host.origin,
      adapter: options.adapter ?? ((request) => this.#network.send(request)),
      headers: {
        accept: 'application/json',
        'user-agent': userAgent(options.version, AUTH_TYPES[credentials.type]),
        ...(host.workspaceId === undefined ? {} : { 'x-databricks-workspace-id': checkWorkspaceId(host.workspaceId) }),
      },
    });
    this.#authenticator = authenticatorFor(credentials, this.#requester, options.clock);
  }

  session(caller: Caller): Databricks {
    // Each call under way listens to the signal, and Node would warn of a leak at the eleventh.
    setMaxListeners(0, caller.signal);
    const send = this.#sendFor(caller);
    return {
      identity: async () => {
        caller.signal.throwIfAborted();
        return abortable(this.#sharedIdentity(), caller.signal);
      },
      jobs: jobsApi(send),
      runs: runsApi(send),
      clusters: clustersApi(send),
      libraries: librariesApi(send),
      secrets: secretsApi(send),
    };
  }

  /** Stops keeping connections open. Requests in flight finish, and sessions still in use go on working. */
  close(): void {
    this.#network.close();
  }

  #sendFor(caller: Caller): Send {
    return (call) => this.#requester.send(call, caller, this.#authenticator);
  }

  #sharedIdentity(): Promise<Identity> {
    this.#identity ??= readIdentity(this.#sendFor(sharedCaller()), this.#workspaceId).catch((error: unknown) => {
      this.#identity = undefined;
      throw error;
    });
    return this.#identity;
  }
}

function userAgent(version: string, auth: string): string {
  return Object.entries({ brickyard: version, node: process.versions.node, os: process.platform, auth })
    .map(([name, value]) => `${name}/${value.replace(/[^\w.+-]/g, '-')}`)
    .join(' ');
}
