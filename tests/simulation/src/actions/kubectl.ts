import { API_VERSION } from '@brickyard/api';
import fc from 'fast-check';
import { contentOf } from '../kinds/paths';
import { withPresentNames } from '../kinds/references';
import { sometimes } from '../sometimes';
import { RIVAL, type Slot } from '../world/ledger';
import type { World } from '../world/world';
import type { Action } from './action';
import { connection } from './credentials';
import { createNamesake } from './ui';

const variantsOf = (kind) => ({
  ...kind.variants,
  ignoring: kind.ignorable ? sometimes(15, true) : fc.constant(undefined),
  deletionPolicy: sometimes(15, 'Orphan', 'Delete'),
  observed: kind.differences ? sometimes(4, true) : fc.constant(undefined),
});

export function setSpec(world: World, { kind, ref }: Slot, spec) {
  world.kube.patchNow(kind.type, ref, { json: [{ op: 'replace', path: '/spec', value: spec }] });
}

function manifestOf(world: World, slot: Slot, step, existing?) {
  const { kind, formerly, ref } = slot;
  const plain = kind.spec(step, slot, existing);
  const spec = {
    ...((formerly && kind.renamedSpec?.(plain, slot)) ?? plain),
    ignoreFields: step.ignoring && [kind.ignorable!.path],
    deletionPolicy: step.deletionPolicy,
  };
  // The request of a Run cannot be edited.
  const isFixed = existing && kind.executionOf;
  const metadata = { ...ref, generateName: step.generated && `${ref.name}-` };
  return {
    apiVersion: API_VERSION,
    kind: kind.type.kind,
    metadata,
    spec: isFixed ? spec : withPresentNames(world, spec),
  };
}

function apply(world: World, slot: Slot, step, adopt?) {
  if (slot.expectedId !== undefined) return false;
  const existing = world.object(slot);
  if (!existing) {
    slot.incarnation += 1;
    slot.createdAt = world.now();
  }
  const manifest = manifestOf(world, slot, step, existing);
  const spec = {
    ...manifest.spec,
    adopt: adopt ?? existing?.spec.adopt,
    mode: step.observed ? 'Observe' : existing?.spec.mode,
    workspaceRef: world.history.throughWorkspace?.includes(slot.name) ? connection(world) : undefined,
  };
  if (existing) setSpec(world, slot, spec);
  else world.kube.createNow(slot.kind.type, { ...manifest, spec });
  return true;
}

export const kubectlActions: Record<string, Action> = {
  apply: { weight: 8, about: 'an object', fields: variantsOf, perform: apply },

  /** Someone's original is there first, with the very content of the spec. */
  'apply over an equal file': {
    weight: 2,
    about: 'an object',
    fields: (kind) => (kind.isPath ? variantsOf(kind) : undefined),
    perform(world, slot, step) {
      if (world.object(slot)) return false;
      const content = contentOf(world, manifestOf(world, slot, step));
      return createNamesake(world, slot, { content }) && apply(world, slot, step);
    },
  },

  delete: {
    weight: 3,
    about: 'an object',
    fields: () => ({}),
    perform(world, slot) {
      if (!world.object(slot)) return false;
      world.kube.deleteNow(slot.kind.type, slot.ref);
      return true;
    },
  },

  orphan: {
    weight: 2,
    about: 'an object',
    fields: () => ({}),
    perform(world, slot) {
      const object = world.object(slot);
      if (!object) return false;
      setSpec(world, slot, { ...object.spec, deletionPolicy: 'Orphan' });
      world.kube.deleteNow(slot.kind.type, slot.ref);
      return true;
    },
  },

  /** A new object, or one that is stalled on it, names the latest of someone else's, which is made if need be. */
  adopt: {
    weight: 5,
    about: 'an object',
    fields: (kind) => ({ ...variantsOf(kind), ...(kind.setMarks && { takeOverFrom: sometimes(60, RIVAL) }) }),
    perform(world, slot, step) {
      const status = world.object(slot)?.status;
      const isStalled = ['OwnedElsewhere', 'Ambiguous'].includes(status?.conditions?.[0].reason);
      if (status && (!isStalled || status.id !== undefined)) return false;

      if (slot.live.length === 0) createNamesake(world, slot, { markedByRival: step.takeOverFrom });
      const target = slot.live.findLast(({ ours }) => !ours);
      return target !== undefined && apply(world, slot, step, { id: target.id, takeOverFrom: step.takeOverFrom });
    },
  },
};
