import { sha256 } from '../settings/hash';

const LONGEST_NAME = 99;

/** A warehouse's name must be short and unique, so a long one ends in a hash of the whole. */
export function fittingName(key: string): string {
  if (key.length <= LONGEST_NAME) return key;
  const suffix = `-${sha256(key).slice(0, 8)}`;
  return key.slice(0, LONGEST_NAME - suffix.length) + suffix;
}
