import { HOLD_UNTIL_ANNOTATION } from '@brickyard/api';

const isHeld = ({ metadata }, now: number) => Date.parse(metadata.annotations?.[HOLD_UNTIL_ANNOTATION]) > now;

/** A hold does not stop a deletion. An observed object's deletion needs no write. */
export const isRestrained = (object, now: number) =>
  object.spec.mode === 'Observe' || (isHeld(object, now) && !object.metadata.deletionTimestamp);

/** Until when this version of an object is known to be restrained. */
export const restraintEnd = (object, now: number) =>
  object?.spec.mode === 'Observe' ? now : Date.parse(object?.metadata.annotations?.[HOLD_UNTIL_ANNOTATION]) || 0;

export const orphans = ({ spec, status }) =>
  spec.mode === 'Observe' || (spec.deletionPolicy ?? (spec.adopt || status.adopted ? 'Orphan' : 'Delete')) === 'Orphan';
