import { entryPlace, type FieldChange, fieldPlace, type Place } from '@brickyard/controllers';
import { isList, isObject, type Json } from '@brickyard/databricks';
import { isFreeText, isMapKey } from '../free-text';
import { type Finder, finderOf } from './finder';
import { SHORTEST_SECRET } from './known-texts';

const MASK = '***';

/** Their values are the manager's own words, such as a size, a state or a level of access. */
const DESCRIBED = /^(content|state)$|^(acls|permissions)\[/;

export interface Knowledge {
  /** Whether the input or the cluster holds this text. */
  readonly isHeld: (text: string) => boolean;
  /** The values of Secrets, which are masked wherever they stand. */
  readonly secrets: Finder;
}

/** Decides what is printed of one object. Free text that only Databricks holds is not, whatever it looks like. */
export class Mask {
  readonly #kind: string;
  readonly #knowledge: Knowledge;
  readonly #hidden = new Set<string>();
  #quotations: Finder | undefined;

  constructor(kind: string, knowledge: Knowledge) {
    this.#kind = kind;
    this.#knowledge = knowledge;
  }

  /** Whether --show-values would print more than this has so far. */
  get hidesAny(): boolean {
    return this.#hidden.size > 0;
  }

  change({ path, before, after }: FieldChange): Pick<FieldChange, 'path' | 'before' | 'after'> {
    if (path.startsWith('secrets['))
      return { path: this.#withoutSecrets(path), before: before && MASK, after: after && MASK };
    if (DESCRIBED.test(path)) return { path: this.#withoutSecrets(path), before, after };
    const [map, key] = this.#entryAt(path);
    const field = key === undefined ? (/(?:^|\.)(\w+)(?:\[\d+\])?$/.exec(path)?.[1] ?? '') : '';
    // The name of a list says nothing of the fields of an entry.
    const place = { path, field: path.endsWith(']') && isObject(before ?? after) ? '' : field };
    const shownPath = key === undefined || !this.#isForeign(key) ? path : `${map}[${MASK}]`;
    return {
      path: this.#withoutSecrets(shownPath),
      before: this.#value(before, place, (text) => this.#isForeign(text)),
      // What is written comes from the spec, but for what ignoreFields keeps of the old value.
      after: this.#value(after, place, (text) => this.#hidden.has(text)),
    };
  }

  /** Of a notebook or a file. */
  line(line: string): string {
    return this.#isForeign(line) ? MASK : this.#withoutSecrets(line);
  }

  /** A message may name a path or a value, so it comes after the changes, which tell what is hidden. */
  message(message: string): string {
    this.#quotations ??= finderOf(
      [...this.#hidden].flatMap((text) => (text.length >= SHORTEST_SECRET ? text : [`[${text}]`, `"${text}"`])),
    );
    return masked(message, [...this.#quotations(message), ...this.#knowledge.secrets(message)]);
  }

  #isForeign(text: string): boolean {
    if (this.#knowledge.isHeld(text)) return false;
    this.#hidden.add(text);
    this.#quotations = undefined;
    return true;
  }

  /** The path of a map, and a key of it. A key may hold brackets itself. */
  #entryAt(path: string): [map: string, key?: string] {
    for (const { 1: field = '', index } of path.matchAll(/(?<=^|\.)(\w+)\[/g)) {
      // A job's own parameters are a list.
      const isJobParameter = this.#kind === 'Job' && index === 0 && field === 'parameters';
      if (isJobParameter || !isMapKey({ path, field }, 'key')) continue;
      const end = index + field.length;
      return [path.slice(0, end), path.slice(end + 1).replace(/\]$/, '')];
    }
    return [path];
  }

  #value(value: Json | undefined, place: Place, hides: (text: string) => boolean): Json | undefined {
    if (typeof value === 'string') return isFreeText(place) && hides(value) ? MASK : this.#withoutSecrets(value);
    if (isList(value))
      return value.map(
        (entry, index) => this.#value(entry, isObject(entry) ? entryPlace(place, index) : place, hides) ?? null,
      );
    if (!isObject(value)) return value;
    const fields = Object.entries(value).map(([name, member], index) => {
      const key = isMapKey(place, name) && hides(name) ? MASK : this.#withoutSecrets(name);
      // The number keeps masked keys apart.
      return [
        key === name ? name : `${key} (${index + 1})`,
        this.#value(member, fieldPlace(place, name), hides),
      ] as const;
    });
    return Object.fromEntries(fields);
  }

  #withoutSecrets(text: string): string {
    return masked(text, this.#knowledge.secrets(text));
  }
}

/** Places that touch or overlap get one mask. */
export function masked(text: string, places: ReturnType<Finder>): string {
  let [result, done] = ['', -1];
  for (const [start, end] of places.toSorted(([a], [b]) => a - b)) {
    if (start > done) result += text.slice(Math.max(done, 0), start) + MASK;
    done = Math.max(done, end);
  }
  return result + text.slice(Math.max(done, 0));
}
