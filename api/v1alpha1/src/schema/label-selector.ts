import { z } from 'zod';
import { fields, list, text, textList, textMap } from './fields';
import { withRules } from './rules';

const requirement = withRules(
  fields({
    key: text("The label's key.").min(1),
    operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']).describe('How the label is tested.'),
    values: textList('The values, for In and NotIn.'),
  }).required({ key: true, operator: true }),
  {
    rule: "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)",
    message: 'In and NotIn need values; Exists and DoesNotExist take none',
    fieldPath: '.values',
  },
);

/** Atomic, as Kubernetes' own is: a selector merged from two appliers' halves is one that neither meant. */
export const labelSelector = fields({
  matchLabels: textMap('Labels that must all be there, with these values.'),
  matchExpressions: list(requirement, 'Tests that must all pass.').max(256),
}).meta({ 'x-kubernetes-map-type': 'atomic' });
