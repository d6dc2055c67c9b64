import { check } from '../http';
import { asObject, asText, type Json } from '../json';
import type { Cloud } from '../options';

const GCP_LABEL = '[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?';

const RULES: Readonly<Record<Cloud, { key: RegExp; value: RegExp }>> = {
  aws: { key: /^[\p{L}\p{N} _+=.:/@-]{1,127}$/u, value: /^[\p{L}\p{N} _+=.:/@-]{0,255}$/u },
  azure: { key: /^[^<>*&%;\\/+?]{1,512}$/u, value: /^.{0,256}$/su },
  gcp: { key: new RegExp(`^${GCP_LABEL}$`), value: new RegExp(`^(?:${GCP_LABEL})?$`) },
};

export function checkTags(cloud: Cloud, tags: Json | undefined, most: number): void {
  const entries = Object.entries(asObject(tags));
  const rule = RULES[cloud];
  check(entries.length <= most, `The number of tags (${entries.length}) exceeds the maximum of ${most}.`);
  for (const [key, value] of entries) {
    check(rule.key.test(key), `Invalid tag key '${key}': it must match ${rule.key.source}`);
    check(rule.value.test(asText(value)), `Invalid value for tag '${key}': it must match ${rule.value.source}`);
  }
}
