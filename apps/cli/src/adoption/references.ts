import { type IdReference, nameOf, referencesIn } from '@brickyard/controllers';
import type { JsonObject } from '@brickyard/databricks';
import type { z } from 'zod';
import { schemaAt } from './schema';
import { mapObjects } from './spots';

export type Target = { readonly name: string } | { readonly lookup: string };

/** What stands for this value in an id field of that kind, if anything does. */
export type Refer = (kind: string, id: string) => Target | undefined;

/** Only where the schema has a reference beside the id, so a parameter that is called job_id stays as it is. */
export function withReferences(schema: z.ZodType | undefined, settings: JsonObject, refer: Refer): JsonObject {
  return mapObjects(settings, (object, { steps }) => {
    const fields = Object.entries(object).map(([name, id]) => {
      const field = name.replace(/_id$/, '_ref');
      const isId = field !== name && (typeof id === 'string' || typeof id === 'number') && !(field in object);
      const [reference] = isId ? referencesIn({ [field]: { name } }) : [];
      const target = isId && reference && refer(reference.kind, String(id));
      const fits = target && [...steps, field].reduce(schemaAt, schema)?.safeParse(target).success;
      return fits ? ([field, target] as const) : ([name, id] as const);
    });
    return Object.fromEntries(fields);
  });
}

/** Of each body, by its `nameOf`, the references that lead back to it. */
export function cyclicReferences(bodies: ReadonlyMap<string, JsonObject>): Map<string, IdReference[]> {
  const edges = new Map([...bodies].map(([name, body]) => [name, referencesIn(body)]));
  const ringOf = ringsIn(new Map([...edges].map(([name, out]) => [name, out.map(nameOf)])));
  return new Map(
    [...edges].map(([name, out]) => [name, out.filter((next) => ringOf.get(nameOf(next)) === ringOf.get(name))]),
  );
}

/** Gives the same value to the names that lead to each other. It is Kosaraju's algorithm, without recursion. */
function ringsIn(edges: ReadonlyMap<string, readonly string[]>): Map<string, string> {
  const referrers = new Map([...edges.keys()].map((name): [string, string[]] => [name, []]));
  const [seen, finished] = [new Set<string>(), [] as string[]];
  const stack = [...edges.keys()].map((name) => ({ name, isEntered: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { name, isEntered } = top;
    if (isEntered) finished.push(name);
    if (seen.has(name)) continue;
    seen.add(name);
    stack.push({ name, isEntered: true });
    for (const next of edges.get(name) ?? []) {
      referrers.get(next)?.push(name);
      stack.push({ name: next, isEntered: false });
    }
  }
  const ringOf = new Map<string, string>();
  for (const first of finished.reverse()) {
    // The loop also visits what it adds.
    const ring = [first];
    for (const name of ring) {
      if (ringOf.has(name)) continue;
      ringOf.set(name, first);
      for (const referrer of referrers.get(name) ?? []) ring.push(referrer);
    }
  }
  return ringOf;
}
