import type { z } from 'zod';

/** A CEL rule that the API server checks on every write. One that names `oldSelf` is checked on edits only. */
export interface Rule {
  readonly rule: string;
  readonly message: string;
  /** The field to blame, relative to where the rule sits. */
  readonly fieldPath?: string;
  readonly reason?: 'FieldValueForbidden';
}

/** Call it last: zod's `extend`, `partial` and `required` make a new schema that has no rules. */
export function withRules<Schema extends z.ZodType>(schema: Schema, ...rules: Rule[]): Schema {
  const earlier = (schema.meta()?.['x-kubernetes-validations'] ?? []) as Rule[];
  return schema.meta({ 'x-kubernetes-validations': [...earlier, ...rules] });
}

/** A CEL expression for how many of the fields are set. */
export function countOf(names: readonly string[]): string {
  return names.map((name) => `(has(self.${name}) ? 1 : 0)`).join(' + ');
}

export function exactlyOneOf(...names: string[]): Rule {
  return { rule: `${countOf(names)} == 1`, message: `set exactly one of ${names.join(', ')}` };
}

/** Sits on the parent, because a rule on an optional field does not see it being added or removed. */
export function immutable(name: string, advice: string): Rule {
  return {
    rule: `has(self.${name}) == has(oldSelf.${name}) && (!has(self.${name}) || self.${name} == oldSelf.${name})`,
    message: `cannot be edited: ${advice}`,
    fieldPath: `.${name}`,
    reason: 'FieldValueForbidden',
  };
}
