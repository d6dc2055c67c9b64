import { jobKind } from '@brickyard/api';
import { hashOf, keeping, without } from '@brickyard/controllers';
import { isList, isObject, type Json, type JsonObject } from '@brickyard/databricks';
import { isFreeText } from '../free-text';
import type { Notes } from './report';
import { schemaAt } from './schema';
import { looksSecret } from './secret-rules';
import { entriesAt, inside, mapObjects, omit, shapeOf, type Spot, textsIn, TOP, valuesIn } from './spots';

const IGNORED_FIELD = schemaAt(schemaAt(jobKind.spec, 'ignoreFields'), 0);
const MOST_IGNORED_FIELDS = 256;

/** Stands for a secret that cannot be left out without breaking what holds it. */
const REDACTED = 'REDACTED';

export const REMEDY = 'Put it in a secret scope, and write {{secrets/scope/key}}';

/** A list of texts counts as one, and so does each entry of a map with its key. */
export function freeTextIn(body: JsonObject): Spot[] {
  const isText = (value: Json): boolean => typeof value === 'string' && value !== '' && value !== REDACTED;
  return [...valuesIn(body)].flatMap(([spot, value]) => {
    const isEntry = typeof spot.steps.at(-1) === 'number';
    const isReference = String(spot.steps.at(-2)).endsWith('_ref');
    const hasText = isList(value) ? value.some(isText) : isText(value) || (spot.field === '' && value === '');
    return hasText && !isEntry && !isReference && isFreeText(spot) ? spot : [];
  });
}

function secretsIn(settings: JsonObject): Spot[] {
  let previous = '';
  return textsIn(settings).flatMap(([spot, text]) => {
    const step = spot.steps.at(-1);
    const flag = previous.startsWith('-') && !text.startsWith('-') ? previous : '';
    const parameter = /^parameters\[(.*)\]\.default$/s.exec(spot.path)?.[1];
    // A warehouse's tag has its key before its value.
    const name = typeof step === 'number' ? flag : (parameter ?? (step === 'value' ? previous : step));
    previous = text;
    return looksSecret(text, name) ? spot : [];
  });
}

const isRegistryPassword = (spot: Spot): boolean => shapeOf(spot).endsWith('docker_image.basic_auth.password');

/** A body is whole without it. */
const isNamedValue = (spot: Spot): boolean =>
  (typeof spot.steps.at(-1) === 'string' && /(\]|\]\.default|\.log_analytics_primary_key)$/.test(spot.path)) ||
  isRegistryPassword(spot);

/** In a list without keys, such as a task's arguments, an edit may move the entries, so it is that of the whole list. */
function pathToIgnore({ path, steps }: Spot): string {
  return typeof steps.at(-1) === 'number' ? path.replace(/\[\d+\]$/, '') : path;
}

/** Those that ignoreFields can name, and that the manager would then put back just where they were. */
function leftToDatabricks(settings: JsonObject, secrets: readonly Spot[]): Set<Spot> {
  const nameable = secrets
    .filter(({ steps }) => !steps.some((step) => step === '' || step === '*' || String(step).includes(']')))
    .filter((spot) => IGNORED_FIELD?.safeParse(pathToIgnore(spot)).success)
    .slice(0, MOST_IGNORED_FIELDS);
  const comeBack = (spots: readonly Spot[]): boolean => {
    const named = spots.filter(isNamedValue).map(({ path }) => path);
    const written = without(redacted(settings, new Set(spots.map(({ path }) => path))), named);
    return hashOf(keeping(written, settings, spots.map(pathToIgnore))) === hashOf(settings);
  };
  return new Set(nameable.length === 0 || comeBack(nameable) ? nameable : nameable.filter((spot) => comeBack([spot])));
}

/** With a stand-in for each text at these paths. */
function redacted(body: JsonObject, paths: ReadonlySet<string>): JsonObject {
  const visit = (value: Json | undefined, spot: Spot): Json | undefined => {
    if (isList(value)) return entriesAt(spot, value).map(([at, entry]) => visit(entry, at) ?? null);
    if (!isObject(value)) return paths.has(spot.path) ? REDACTED : value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, visit(field, inside(spot, name))]));
  };
  return paths.size === 0 ? body : (visit(body, TOP) as JsonObject);
}

/** A key cannot be left to Databricks, since ignoreFields would have to name it. */
function withoutSecretNames(body: JsonObject, notes: Notes): JsonObject {
  return mapObjects(body, (object, spot) => {
    const names = Object.keys(object).filter((name) => looksSecret(name));
    for (const name of names)
      notes.fix(
        'its key looks like a secret, so the entry is left out, and Manage would remove it',
        inside(spot, name),
      );
    return omit(object, names);
  });
}

/**
 * Manifests end up in Git. A secret of what exists is never written, and is ignored so that Databricks keeps it. One of
 * something new is needed to create it, and can only be pointed out. No note shows the value.
 */
export function guardSecrets(
  body: JsonObject,
  exists: boolean,
  notes: Notes,
): { settings: JsonObject; ignoreFields: string[] } {
  const given = exists ? withoutSecretNames(body, notes) : body;
  const [ignored, replaced, leftOut] = [new Set<string>(), new Set<string>(), [] as string[]];
  const secrets = secretsIn(given);
  const kept = leftToDatabricks(given, exists ? secrets : []);
  for (const spot of secrets) {
    const path = kept.has(spot) ? pathToIgnore(spot) : undefined;
    if (path !== undefined && isNamedValue(spot)) {
      ignored.add(path);
      leftOut.push(path);
      notes.warn('looks like a secret, so it is left out, and ignoreFields keeps the value in Databricks', spot);
    } else if (path !== undefined) {
      ignored.add(path);
      replaced.add(spot.path);
      const what = path === spot.path ? 'the value' : 'the whole list';
      notes.warn(`looks like a secret, so it reads ${REDACTED}, and ignoreFields keeps ${what} in Databricks`, spot);
    } else if (isRegistryPassword(spot)) {
      leftOut.push(spot.path);
      notes.fix(`is left out, since a manifest may not hold a password. ${REMEDY}`, spot);
    } else if (exists) {
      replaced.add(spot.path);
      notes.fix(`looks like a secret, so it reads ${REDACTED}, which Manage would write. ${REMEDY}`, spot);
    } else {
      notes.warn('looks like a secret, and is in the manifest. Move it to a secret scope before you commit', spot);
    }
  }
  return { settings: without(redacted(given, replaced), leftOut), ignoreFields: [...ignored] };
}
