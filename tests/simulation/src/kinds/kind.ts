import type { FakeWorkspace } from '@brickyard/fake-databricks';
import type { ResourceType } from '@brickyard/runtime';
import type fc from 'fast-check';
import type { Breach } from '../invariants/breach';
import type { Moment, Remote, Slot } from '../world/ledger';
import type { World } from '../world/world';
import type { Marks } from './marks';

export type Difference = Pick<Breach, 'what' | 'part' | 'leftover'>;

/** A write of the manager that took effect. */
export interface Write {
  world: World;
  workspace: FakeWorkspace;
  operation: string;
  sent: Moment;
  body: any;
  remote: Remote;
  /** The workspace's own views. */
  before: any;
  after: any;
  /** The object as it was when the pass that sent the write began. */
  sender: any;
  /** The versions of the object that it may have been made for. */
  inPlay: any[];
  /** True if a window explains it. */
  breach(breach: Breach): boolean;
}

/** All that the simulation knows of one kind. To add a kind, write one of these and list it in index.ts. */
export interface Kind {
  type: ResourceType;
  /** The choices that make one spec differ from another. Each may be absent, which is how a history shrinks. */
  variants: Record<string, fc.Arbitrary<unknown>>;
  /** Those of them that name an object of another kind, and that kind. */
  targets?: Record<string, (value) => string>;
  spec(variant, slot: Slot, existing?): object;
  /** A field that some specs list in `ignoreFields`. */
  ignorable?: { path: string; valueIn(settings): unknown };
  /** The spec under a new name, if it takes more than `adopt` to mean the same thing in Databricks. */
  renamedSpec?(spec, slot: Slot): object;
  prepare?(world: World): void;
  onEdit?(slot: Slot, previous, current): void;
  onStatus?(slot: Slot, object, world: World): void;

  /** Its operations, such as `jobs/reset`; those that create; the read by id; and the field that holds the id. */
  operations: RegExp;
  creates: string[];
  read: string;
  idField: string;
  namesAreIds?: boolean;
  /** It carries no marks, and the call that creates it can also overwrite it. */
  isPath?: boolean;
  nameInCreate(body, id: string): string | undefined;
  partsIn(operation: string, body): string[];

  ids(workspace: FakeWorkspace): string[];
  view(workspace: FakeWorkspace, id: string): any;
  marksOf(view): Marks | undefined;
  listLagMs(world: World): number;

  /** What people do in Databricks. An edit gives the parts that it changed. */
  edits: Record<string, (workspace: FakeWorkspace, id: string, view) => string[]>;
  remove(workspace: FakeWorkspace, id: string): void;
  /** Undefined if the place is taken. */
  createForeign(workspace: FakeWorkspace, slot: Slot, given: { marks?: Marks; content?: string }): string | undefined;
  clone?(workspace: FakeWorkspace, id: string, by?: string): string;
  setMarks?(workspace: FakeWorkspace, id: string, marks: Marks | undefined): string[];

  judge?(write: Write): void;
  /** For a kind that executes: the execution that a create stands for, and an earlier one of the same. */
  executionOf?(body): string;
  twinOf?(slot: Slot, body): Remote | undefined;
  /** It is really gone, but reads as forbidden, so its deletion takes a person's word. */
  isGoneButForbidden?(world: World, slot: Slot, object): boolean;
  grounds: Record<string, (world: World, slot: Slot, object) => boolean>;
  differences?(world: World, slot: Slot, object, view): Difference[];
  /** What must not outlive the object, if that is less than the whole. */
  remains?(view): Difference[];
}
