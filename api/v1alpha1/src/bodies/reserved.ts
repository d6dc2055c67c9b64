import type { z } from 'zod';
import { RESERVED_TAG_PREFIX } from '../names';
import { refused, textMap } from '../schema/fields';
import { withRules } from '../schema/rules';

export const idempotencyToken = refused(
  'the manager chooses tokens itself, so that nothing is created twice; on a Run, use spec.idempotencyKey',
);

/** Users' tags on something that also carries the two ownership marks. */
export function tagsBesideMarks(limit: number, description: string): z.ZodRecord<z.ZodString, z.ZodString> {
  return withRules(
    textMap(`${description} At most ${limit}, and no key may start with ${RESERVED_TAG_PREFIX}.`),
    {
      rule: `size(self) <= ${limit}`,
      message: `at most ${limit} tags: Databricks allows ${limit + 2}, and two mark the owner`,
    },
    {
      rule: `self.all(key, !key.startsWith('${RESERVED_TAG_PREFIX}'))`,
      message: `keys that start with ${RESERVED_TAG_PREFIX} mark the owner, and only the manager sets them`,
    },
  );
}
