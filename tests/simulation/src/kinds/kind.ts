import { INSTANCE_TAG, KEY_TAG } from '@brickyard/api';
import type { FakeWorkspace } from '@brickyard/fake-databricks';
import type { ResourceType } from '@brickyard/runtime';
import fc from 'fast-check';
import type { Breach } from '../invariants/breach';
import { type Moment, NAMESPACE, type Remote, type Slot } from '../world/ledger';
import type { World } from '../world/world';

export interface Marks {
  instance: string;
  key: string;
}

export type Difference = Pick<Breach, 'what' | 'part' | 'leftover'>;

/** A write of the manager that took effect. */
export interface Write {
  workspace: FakeWorkspace;
  operation: string;
  sent: Moment;
  body: any;
  remote: Remote;
  /** The workspace's own views. */
  before: any;
  after: any;
  /** The versions of the object that it may have been made for. */
  inPlay: any[];
  breach(breach: Breach): void;
}

/** All that the simulation knows of one kind. To add a kind, write one of these and list it in index.ts. */
export interface Kind {
  type: ResourceType;
  /** The choices that make one spec differ from another. Each may be absent, which is how a history shrinks. */
  variants: Record<string, fc.Arbitrary<unknown>>;
  /** Those of them that name an object of another kind, and that kind. */
  targets?: Record<string, (value) => string>;
  spec(variant, slot: Slot, existing?): object;
  prepare?(world: World): void;
  onEdit?(slot: Slot, previous, current): void;
  onStatus?(slot: Slot, object, now: Moment): void;

  /** Its operations, such as `jobs/reset`; those that create; the read by id; and the field that holds the id. */
  operations: RegExp;
  creates: string[];
  read: string;
  idField: string;
  namesAreIds?: boolean;
  /** It carries no marks, and the call that creates it can also overwrite it. */
  isPath?: boolean;
  nameInCreate(body, id: string): string;
  partsIn(operation: string, body): string[];

  ids(workspace: FakeWorkspace): string[];
  view(workspace: FakeWorkspace, id: string): any;
  marksOf(view): Marks | undefined;
  listLagMs(world: World): number;

  /** What people do in Databricks. An edit gives the parts that it changed. */
  edits: Record<string, (workspace: FakeWorkspace, id: string, view) => string[]>;
  remove(workspace: FakeWorkspace, id: string): void;
  /** Undefined if the place is taken. */
  createForeign(workspace: FakeWorkspace, slot: Slot, marks?: Marks): string | undefined;
  clone?(workspace: FakeWorkspace, id: string, by?: string): string;
  setMarks?(workspace: FakeWorkspace, id: string, marks: Marks | undefined): string[];

  judge?(write: Write): void;
  /** For a kind that executes: the execution that a create stands for, and an earlier one of the same. */
  executionOf?(body): string;
  twinOf?(slot: Slot, body): Remote | undefined;
  grounds: Record<string, (world: World, slot: Slot, object) => boolean>;
  differences?(world: World, slot: Slot, object, view): Difference[];
  /** What must not outlive the object, if that is less than the whole. */
  remains?(view): Difference[];
}

/** One of the values, or else absent. */
export const sometimes = (percent: number, ...values: unknown[]) =>
  fc.oneof(
    { weight: 100 - percent, arbitrary: fc.constant(undefined) },
    { weight: percent, arbitrary: fc.constantFrom(...values) },
  );

export const otherName = ({ name }: Slot) => (name === 'a' ? 'b' : 'a');

export const marksInTags = (tags): Marks | undefined =>
  tags?.[INSTANCE_TAG] && { instance: tags[INSTANCE_TAG], key: tags[KEY_TAG] };

export function tagsWith(marks: Marks | undefined, tags = {}) {
  const { [INSTANCE_TAG]: instance, [KEY_TAG]: key, ...rest } = tags as any;
  return { ...rest, ...(marks && { [INSTANCE_TAG]: marks.instance, [KEY_TAG]: marks.key }) };
}

const KIND_BY_FIELD = { job: 'Job', existing_cluster: 'Cluster', pipeline: 'Pipeline', warehouse: 'SqlWarehouse' };

export function referencesOf({ spec }): [kind: string, name: string][] {
  const found = JSON.stringify(spec).matchAll(/"(\w+)_ref":\{"name":"(\w+)"/g);
  return [...found].map(([, field, name]) => [KIND_BY_FIELD[field!], name!]);
}

/** For the kinds whose names Databricks keeps unique. */
export function isNameTaken(world: World, slot: Slot, { spec, status }) {
  const name = spec.settings.name ?? `${NAMESPACE}/${slot.name}`;
  return slot.live.some((remote) => remote.id !== status.id && world.view(remote).settings.name === name);
}

/** Compares what the workspace holds with what is declared, name by name. */
export function compare(part: string, wanted: Record<string, unknown>, actual: Record<string, unknown>): Difference[] {
  return Object.keys(wanted)
    .filter((name) => JSON.stringify(wanted[name]) !== JSON.stringify(actual[name]))
    .map((name) => ({
      part,
      what: `its ${name} is ${JSON.stringify(actual[name])}, not ${JSON.stringify(wanted[name])}`,
    }));
}
