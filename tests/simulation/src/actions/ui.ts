import fc from 'fast-check';
import { contentOf } from '../kinds/paths';
import { sometimes } from '../sometimes';
import { Remote, RIVAL, type Slot } from '../world/ledger';
import type { World } from '../world/world';
import type { Action } from './action';

/** False if the workspace refuses, as it does an edit to a cluster that is starting. */
function unlessRefused(act: () => unknown) {
  try {
    return act() !== false;
  } catch (error: any) {
    if (error.reply) return false;
    throw error;
  }
}

function tamper(world: World, slot: Slot, change: (remote: Remote) => string[]) {
  const remote = slot.live.findLast(({ ours }) => ours) ?? slot.live.at(-1);
  return remote !== undefined && unlessRefused(() => world.tampered(remote, change(remote)));
}

const rivalMarks = ({ ownerKey }: Slot) => ({ instance: RIVAL, key: ownerKey });

export function createNamesake(world: World, slot: Slot, { markedByRival, content }: any) {
  return unlessRefused(() => {
    const id = slot.kind.createForeign(world.workspace, slot, { marks: markedByRival && rivalMarks(slot), content });
    return id !== undefined && new Remote(slot, id, markedByRival ? 'rival' : 'stranger', world.now());
  });
}

/** What people and other instances do in Databricks. */
export const uiActions: Record<string, Action> = {
  'edit in the UI': {
    weight: 10,
    about: 'an object',
    fields: (kind) => ({ edit: fc.constantFrom(...Object.keys(kind.edits)) }),
    perform: (world, slot, { edit }) =>
      tamper(world, slot, (remote) => {
        const before = world.view(remote);
        const parts = slot.kind.edits[edit]!(world.workspace, remote.id, before);
        // A notebook that has a new object id is another notebook.
        if (slot.kind.type.kind === 'WorkspaceItem' && world.view(remote).objectId !== before.objectId) {
          remote.died = world.now();
          new Remote(slot, remote.id, 'stranger', world.now());
        }
        return parts;
      }),
  },

  'delete in the UI': {
    weight: 5,
    about: 'an object',
    fields: () => ({}),
    perform: (world, slot) =>
      tamper(world, slot, ({ id }) => {
        slot.kind.remove(world.workspace, id);
        return [];
      }),
  },

  'remove the marks': {
    weight: 1,
    about: 'an object',
    fields: (kind) => kind.setMarks && {},
    perform: (world, slot) =>
      slot.live.some(({ ours }) => ours) &&
      tamper(world, slot, ({ id }) => slot.kind.setMarks!(world.workspace, id, undefined)),
  },

  'another instance takes over': {
    weight: 2,
    about: 'an object',
    fields: (kind) => kind.setMarks && {},
    perform: (world, slot) =>
      tamper(world, slot, (remote) => {
        const parts = slot.kind.setMarks!(world.workspace, remote.id, rivalMarks(slot));
        remote.disown();
        return parts;
      }),
  },

  clone: {
    weight: 3,
    about: 'an object',
    fields: (kind) => kind.clone && { byOurPrincipal: sometimes(15, true) },
    perform(world, slot, { byOurPrincipal }) {
      const { workspace } = world;
      const original = slot.live.findLast(({ ours }) => ours);
      if (!original) return false;
      return unlessRefused(() => {
        const id = slot.kind.clone!(workspace, original.id, byOurPrincipal && workspace.principal);
        new Remote(slot, id, byOurPrincipal ? 'clone by our principal' : 'clone', world.now());
      });
    },
  },

  'someone creates a namesake': {
    weight: 3,
    about: 'an object',
    fields: (kind) => ({
      ...(kind.setMarks && { markedByRival: sometimes(50, true) }),
      ...(kind.isPath && { equal: sometimes(40, true) }),
    }),
    perform: (world, slot, { markedByRival, equal }) =>
      createNamesake(world, slot, { markedByRival, content: equal && slot.latest && contentOf(world, slot.latest) }),
  },
};
