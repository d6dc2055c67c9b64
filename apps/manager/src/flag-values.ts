import { type BindAddress, parseBindAddress } from '@brickyard/runtime';
import { InvalidArgumentError } from 'commander';
import { parseDuration } from './duration';

export function matching(pattern: RegExp, expectation: string): (text: string) => string {
  return (text) => {
    if (!pattern.test(text)) throw new InvalidArgumentError(`Use ${expectation}.`);
    return text;
  };
}

export const namespaceName = matching(/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/, "a namespace's name");

export function namespaceList(text: string): string[] {
  return [...new Set(text.split(',').map((name) => namespaceName(name.trim())))];
}

export function positiveInteger(text: string): number {
  return Number(matching(/^[1-9]\d{0,5}$/, 'a whole number above 0')(text));
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!Number.isFinite(value) || value <= 0) throw new InvalidArgumentError('Use a number above 0.');
  return value;
}

export function positiveDuration(text: string): number {
  const ms = parseDuration(text);
  if (!ms) throw new InvalidArgumentError('Use a duration above 0 with its unit, such as 30s, 5m or 1h30m.');
  return ms;
}

/** Go's flags, which manifests of other operators are written for, take `--flag=false`. */
export function onOrOff(text: string): boolean {
  return matching(/^(true|false)$/, 'true or false')(text) === 'true';
}

export function bindAddress(text: string): BindAddress | 'off' {
  try {
    return parseBindAddress(text) ?? 'off';
  } catch {
    throw new InvalidArgumentError('Use an address such as :8080, 127.0.0.1:8080 or [::1]:8080, or 0 for off.');
  }
}
