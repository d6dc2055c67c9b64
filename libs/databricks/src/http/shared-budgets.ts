import type { Clock } from '@brickyard/clock';
import { ConfigError } from '../errors';
import type { WorkspaceHost } from '../host';
import { Budget } from './budget';
import type { Endpoint } from './endpoints';

const UNPUBLISHED_PER_SECOND = 10;

/** Databricks limits a workspace, whoever calls it. So a budget outlives any one client and its credential. */
export class SharedBudgets {
  readonly #clock: Clock;
  readonly #scale: number;
  readonly #budgets = new Map<string, Budget>();

  constructor({ clock, rateLimitScale }: { readonly clock: Clock; readonly rateLimitScale: number }) {
    if (!(rateLimitScale > 0)) throw new ConfigError('The rate limit scale must be a number above 0');
    this.#clock = clock;
    this.#scale = rateLimitScale;
  }

  of(host: WorkspaceHost, endpoint: Endpoint): Budget {
    const { operation, budget: name = operation, perSecond = UNPUBLISHED_PER_SECOND } = endpoint;
    const key = JSON.stringify([host.origin, host.workspaceId, name]);
    const budget = this.#budgets.get(key) ?? new Budget(this.#clock, perSecond, this.#scale);
    this.#budgets.set(key, budget);
    return budget;
  }
}
