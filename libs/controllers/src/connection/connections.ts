import { type ClientOptions, ConfigError, WorkspaceClient, type WorkspaceConfig } from '@brickyard/databricks';
import { isDeepStrictEqual } from 'node:util';

const NOT_CONFIGURED =
  'The manager has no workspace. Give it DATABRICKS_HOST and a credential, in the Secret brickyard-workspace if it runs from the shipped manifests.';

/** The clients that objects may use. Each version of a credential gets a client of its own. */
export class Connections {
  readonly #clientOptions: ClientOptions;
  readonly #listeners: (() => void)[] = [];
  #config: WorkspaceConfig | ConfigError | undefined;
  #client: WorkspaceClient | undefined;

  constructor(clientOptions: ClientOptions) {
    this.#clientOptions = clientOptions;
  }

  /** Sets the manager's own workspace, or what is wrong with its settings. Says whether that was a change. */
  setOwnWorkspace(config: WorkspaceConfig | ConfigError | undefined): boolean {
    if (isDeepStrictEqual(config, this.#config)) return false;
    this.close();
    this.#config = config;
    this.#client =
      config && !(config instanceof ConfigError) ? new WorkspaceClient(config, this.#clientOptions) : undefined;
    for (const listener of this.#listeners) listener();
    return true;
  }

  /** The client, or a sentence that says why there is none. */
  ownWorkspace(): WorkspaceClient | string {
    if (this.#config instanceof ConfigError)
      return `The manager's workspace settings are unusable: ${this.#config.message}`;
    return this.#client ?? NOT_CONFIGURED;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  close(): void {
    this.#client?.close();
  }
}
