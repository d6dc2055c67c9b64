import type { JsonObject } from '@brickyard/databricks';
import { tagsIn } from '../lifecycle/tags';
import { listOf, objectOf, textOf } from '../settings/shape';

export const TAGS = 'tags.custom_tags';

/** With the list of tags as a map, like the tags of other kinds, and without the creator that pasted JSON names. */
export function fromWire({ creator_name, ...settings }: JsonObject): JsonObject {
  const tags = objectOf(settings, 'tags');
  const pairs = listOf(tags, 'custom_tags').map(
    (tag) => [textOf(tag, 'key') ?? '', textOf(tag, 'value') ?? ''] as const,
  );
  return { ...settings, tags: { ...tags, custom_tags: Object.fromEntries(pairs) } };
}

export function toWire(settings: JsonObject): JsonObject {
  const pairs = Object.entries(tagsIn(settings, TAGS)).map(([key, value]) => ({ key, value }));
  return { ...settings, tags: { ...objectOf(settings, 'tags'), custom_tags: pairs } };
}
