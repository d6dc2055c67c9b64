import type fc from 'fast-check';
import type { Kind } from '../kinds/kind';
import type { Slot } from '../world/ledger';
import type { World } from '../world/world';

/** One thing that can happen in a history. `perform` gives false if it does not apply just then. */
export type Action = { weight: number } & (
  | {
      about: 'an object';
      /** Undefined if it makes no sense for that kind. */
      fields(kind: Kind): Record<string, fc.Arbitrary<unknown>> | undefined;
      perform(world: World, slot: Slot, step): boolean;
    }
  | {
      about: 'the world';
      /** The kinds that it matters to, if not all. */
      for?: string[];
      fields: Record<string, fc.Arbitrary<unknown>>;
      perform(world: World, step): boolean | undefined;
    }
);
