import { INSTANCE_TAG, KEY_TAG } from '@brickyard/api';
import type { JsonObject } from '@brickyard/databricks';
import { merged } from '../settings/merge';
import { objectOf, textOf } from '../settings/shape';
import type { Owner } from './marks';
import { type Outcome, stalled } from './outcome';

/** Where a kind keeps its map of tags, such as `custom_tags` or `tags.custom_tags`. */
export type TagsPath = string;

export function tagsIn(settings: JsonObject, path: TagsPath): JsonObject {
  return path.split('.').reduce(objectOf, settings);
}

export function ownerInTags(settings: JsonObject, path: TagsPath): Owner | undefined {
  const tags = tagsIn(settings, path);
  const instance = textOf(tags, INSTANCE_TAG);
  const key = textOf(tags, KEY_TAG);
  return instance === undefined || key === undefined ? undefined : { instance, key };
}

export function withOwnerTags(settings: JsonObject, path: TagsPath, owner: Owner | undefined): JsonObject {
  if (!owner) return settings;
  const marks: JsonObject = { [INSTANCE_TAG]: owner.instance, [KEY_TAG]: owner.key };
  return merged(
    settings,
    path.split('.').reduceRight((inner, field) => ({ [field]: inner }), marks),
  );
}

export function isMarkPath(path: string): boolean {
  return path.endsWith(`tags[${INSTANCE_TAG}]`) || path.endsWith(`tags[${KEY_TAG}]`);
}

export function refuseTooManyTags(settings: JsonObject, path: TagsPath, most: number): Outcome | undefined {
  const count = Object.keys(tagsIn(settings, path)).length;
  if (count <= most) return undefined;
  return stalled('Rejected', `${path} has ${count} entries. Keep at most ${most}, since two more mark the owner.`);
}
