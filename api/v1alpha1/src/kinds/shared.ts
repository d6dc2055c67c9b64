import { z } from 'zod';
import { fields, text } from '../schema/fields';
import { type Rule, withRules } from '../schema/rules';

type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** The CRD has no default for it, because the default depends on status. */
export function deletionPolicy(effect: string): z.ZodEnum<{ Delete: 'Delete'; Orphan: 'Orphan' }> {
  return z
    .enum(['Delete', 'Orphan'])
    .describe(
      `What deleting this object does in Databricks. Delete ${effect}; Orphan leaves it as it is. ` +
        'Absent: Delete, or Orphan if it was adopted. It can always be edited.',
    );
}

const takeOverFrom = text('The --instance-id whose ownership marks it carries, to take it from that manager.').regex(
  /^[a-z0-9-]{1,63}$/,
);

export function adopt<Id extends z.ZodType>(id: Id): ReturnType<typeof fields<{ id: Id; takeOverFrom: z.ZodString }>> {
  return withRules(
    fields({ id, takeOverFrom }).describe('Manage something that already exists. The id cannot change once bound.'),
    { rule: 'has(self.id) || has(self.takeOverFrom)', message: 'set id, takeOverFrom or both' },
  );
}

/** Removing adopt.id is no change of binding, and neither is spelling out the id that is bound. */
export const adoptedIdStays: Rule = {
  rule: [
    '!has(oldSelf.status) || !has(oldSelf.status.id)',
    '!has(self.spec.adopt) || !has(self.spec.adopt.id)',
    'string(self.spec.adopt.id) == oldSelf.status.id',
    '(has(oldSelf.spec.adopt) && has(oldSelf.spec.adopt.id) && self.spec.adopt.id == oldSelf.spec.adopt.id)',
  ].join(' || '),
  message: 'cannot change once the object is bound to status.id: create another object to adopt something else',
  fieldPath: '.spec.adopt.id',
  reason: 'FieldValueForbidden',
};

/** Free-form, but for the `guarded` fields: CEL sees only what a schema declares, and their rules hold here too. */
export function extraSettings(body: string, guarded: z.ZodRawShape): z.ZodType<Record<string, Json>> {
  return fields(guarded)
    .loose()
    .meta({
      description: `Unchecked fields merged over ${body} (keyed lists by their key), for what is newer than this schema.`,
      'x-kubernetes-preserve-unknown-fields': true,
    }) as z.ZodType as z.ZodType<Record<string, Json>>;
}
