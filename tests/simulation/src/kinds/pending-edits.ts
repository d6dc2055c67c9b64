import { isDeepStrictEqual } from 'node:util';
import { conditionOf } from '@brickyard/test-kit';
import type { Moment, Slot } from '../world/ledger';
import type { Kind } from './kind';

const declared = ({ spec }) => [spec.settings, spec.ignoreFields];

/** For the kinds where only a user's edit may disrupt: it counts until it is reported as applied. */
export const pendingEdits = {
  onEdit({ notes }, previous, current) {
    if (previous && !isDeepStrictEqual(declared(previous), declared(current))) (notes.edits ??= []).push({});
  },
  onStatus({ notes }, object, world) {
    const { reason, observedGeneration } = conditionOf(object) ?? {};
    if (reason !== 'InSync' || observedGeneration !== object.metadata.generation) return;
    for (const edit of notes.edits ?? []) edit.applied ??= world.now();
  },
} satisfies Partial<Kind>;

export const isForAnEdit = ({ notes }: Slot, sent: Moment): boolean =>
  notes.edits?.some(({ applied }) => !applied || applied.order > sent.order) ?? false;
