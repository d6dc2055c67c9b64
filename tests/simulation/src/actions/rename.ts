import { withPresentNames } from '../kinds/references';
import { sometimes } from '../sometimes';
import { INSTANCE, Slot } from '../world/ledger';
import type { World } from '../world/world';
import type { Action } from './action';
import { setSpec } from './kubectl';

function applyUnderNewName(world: World, heir: Slot, { apiVersion, kind, spec }) {
  const adopt = { id: heir.expectedId, takeOverFrom: heir.kind.setMarks && INSTANCE };
  const renamed = withPresentNames(world, heir.kind.renamedSpec?.(spec, heir) ?? spec);
  heir.expectedId = undefined;
  world.kube.createNow(heir.kind.type, { apiVersion, kind, metadata: { ...heir.ref }, spec: { ...renamed, adopt } });
  for (const slot of world.slots.filter((each) => each.kind.type.kind === 'Job')) {
    const referrer = world.object(slot);
    if (referrer) setSpec(world, slot, withPresentNames(world, referrer.spec));
  }
}

export const renameActions: Record<string, Action> = {
  /** One commit gives an object a new name, and the old one is pruned. Later steps go to the new one. */
  rename: {
    weight: 3,
    about: 'an object',
    fields: (kind) => kind.differences && { pruneFirst: sometimes(50, true), gapMs: sometimes(70, 100, 1000, 3000) },
    perform(world, slot, { pruneFirst, gapMs = 0 }) {
      const object = world.object(slot);
      const remote = world.bound(slot);
      if (slot.formerly || !remote?.live || !remote.ours || object.metadata.deletionTimestamp) return false;

      const heir = (slot.heir = new Slot(slot.kind, slot.name, world.history, slot));
      heir.expectedId = heir.notes.inherits = remote.id;
      world.slots.push(heir);
      const halves = [
        () => applyUnderNewName(world, heir, object),
        () => world.kube.deleteNow(slot.kind.type, slot.ref),
      ];
      const [first, second] = pruneFirst ? halves.reverse() : halves;
      first!();
      world.clock.after(gapMs, second!);
      return true;
    },
  },
};
