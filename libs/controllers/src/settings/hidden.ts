import type { JsonObject } from '@brickyard/databricks';
import { fieldsOf } from './fields';

/** A field that reads show, and the one beside it that they do not. */
const HIDDEN_BESIDE: readonly (readonly [shown: RegExp, hidden: string])[] = [
  [/^(triggers?(?:\[\d+\])?\.table_update)\.table_names$/, 'condition'],
  [/^(.*\.new_cluster)\.policy_id$/, 'apply_policy_default_values'],
  [/^((?:.*\.)?docker_image\.basic_auth)\.username$/, 'password'],
];

/** The paths at which an object that reads as `settings` may hold a value that the read does not show. */
export function hiddenFields(settings: JsonObject): string[] {
  const shown = new Set(fieldsOf(settings).map(({ path }) => path));
  const beside = [...shown].flatMap((path) =>
    HIDDEN_BESIDE.filter(([pattern]) => pattern.test(path)).map(([pattern, field]) =>
      path.replace(pattern, `$1.${field}`),
    ),
  );
  return beside.filter((path) => !shown.has(path));
}
