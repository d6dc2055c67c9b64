import type { PolicyRule } from '@brickyard/runtime';
import fc from 'fast-check';
import { mergeRules } from './rbac';

const someOf = (...values: string[]) => fc.shuffledSubarray(values, { minLength: 1 });

const anyRules = fc.array(
  fc.record(
    {
      apiGroups: someOf('', 'apps'),
      resources: someOf('secrets', 'jobs', 'jobs/status'),
      verbs: someOf('get', 'list', 'patch'),
      resourceNames: someOf('a', 'b'),
    },
    { requiredKeys: ['apiGroups', 'resources', 'verbs'] },
  ),
);

const grants = (rules: PolicyRule[]) =>
  new Set(
    rules.flatMap(({ apiGroups, resources, verbs, resourceNames = ['*'] }) =>
      apiGroups.flatMap((group) =>
        resources.flatMap((resource) =>
          verbs.flatMap((verb) => resourceNames.map((name) => [group, resource, verb, name].join())),
        ),
      ),
    ),
  );

it('grants exactly what was declared, whatever the order and the repeats', () => {
  fc.assert(
    fc.property(anyRules, (rules) => {
      expect(grants(mergeRules(rules))).toEqual(grants(rules));
      expect(mergeRules([...rules.toReversed(), ...rules])).toEqual(mergeRules(rules));
    }),
    { seed: 1 },
  );
});
