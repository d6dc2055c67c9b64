import type { Slot } from '../world/ledger';
import type { Operation } from '../world/operations';
import type { Process } from '../world/process';
import type { World } from '../world/world';
import type { Breach } from './breach';
import { isRestrained } from './restraint';

const slotOfRecord = (world: World, path: string): Slot | undefined =>
  world.slots.find(({ ownerKey }) => path.endsWith(`/${ownerKey}.json`));

/** Goes by the object as it was when the pass that sent the write began. */
export function judgeRecordWrite({ world, seen }: Process, { name, target }: Operation, body: unknown) {
  if (name !== 'records/import') return;
  world.outputs.add('a record', atob(JSON.parse(String(body)).content));
  const slot = slotOfRecord(world, target!);
  if (slot && isRestrained(seen.get(slot.label), world.clock.now())) {
    world.report({ invariant: 'no write under restraint', slot, what: `the record of ${slot.label} was written` });
  }
}

/** A write or a delete of a record has taken effect. */
export function noteRecordWrite(world: World, { name, target }: Operation, body: any, { abandoned }) {
  const slot = slotOfRecord(world, target!);
  if (!slot) return;
  slot.recordsIntent = name === 'records/import' && atob(body.content).includes('createRequestedAt');
  slot.isRecordLate = abandoned;
  slot.noticePendingCreate();
}

/** The record of a key has no slot, and stays for good. */
export function recordsLeft(world: World): Breach[] {
  return world.workspace.objects().flatMap(({ path }): Breach[] => {
    const slot = slotOfRecord(world, path);
    if (!slot || slot.mayLeaveRecord) return [];
    return [{ invariant: 'nothing left', slot, part: 'record', what: `the record of ${slot.label} is still there` }];
  });
}
