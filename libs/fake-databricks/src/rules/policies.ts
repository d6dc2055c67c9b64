import { check } from '../http';
import { asObject, type Json, type JsonObject } from '../json';
import type { Policy, PolicyRule } from '../model/records';

/** Map keys hold dots of their own, so only the first dot divides a path. */
function split(path: string): [field: string, key: string | undefined] {
  const dot = path.indexOf('.');
  return dot < 0 ? [path, undefined] : [path.slice(0, dot), path.slice(dot + 1)];
}

function valueAt(spec: JsonObject, path: string): Json | undefined {
  const [field, key] = split(path);
  return key === undefined ? spec[field] : asObject(spec[field])[key];
}

function withValue(spec: JsonObject, path: string, value: Json): JsonObject {
  const [field, key] = split(path);
  return { ...spec, [field]: key === undefined ? value : { ...asObject(spec[field]), [key]: value } };
}

function breach(rule: PolicyRule, value: Json): string | undefined {
  switch (rule.type) {
    case 'fixed':
      return value === rule.value ? undefined : `the value must be ${String(rule.value)}`;
    case 'forbidden':
      return 'the value cannot be present';
    case 'allowlist':
      return rule.values.some((allowed) => allowed === value)
        ? undefined
        : `the value must be one of ${rule.values.join(', ')}`;
    case 'range': {
      const { minValue = -Infinity, maxValue = Infinity } = rule;
      const fits = Number(value) >= minValue && Number(value) <= maxValue;
      return fits ? undefined : `the value must be between ${minValue} and ${maxValue}`;
    }
    case 'unlimited':
      return undefined;
  }
}

/** A wildcard stands for each key that the spec has and that no other rule names. */
function rulesFor(policy: Policy, spec: JsonObject): [string, PolicyRule][] {
  return Object.entries(policy).flatMap(([path, rule]): [string, PolicyRule][] => {
    const [field, key] = split(path);
    if (key !== '*') return [[path, rule]];
    const paths = Object.keys(asObject(spec[field])).map((given) => `${field}.${given}`);
    return paths.filter((given) => !(given in policy)).map((given) => [given, rule]);
  });
}

export function applyPolicy(policy: Policy, spec: JsonObject): JsonObject {
  let applied = spec;
  for (const [path, rule] of rulesFor(policy, spec)) {
    const given = valueAt(spec, path);
    if (given !== undefined) {
      const reason = breach(rule, given);
      check(reason === undefined, `Cluster validation error: Validation failed for ${path}, ${reason ?? ''}`);
    } else if (rule.type === 'fixed') {
      applied = withValue(applied, path, rule.value);
    } else if (rule.type !== 'forbidden' && rule.defaultValue !== undefined && spec.apply_policy_default_values) {
      applied = withValue(applied, path, rule.defaultValue);
    }
  }
  return applied;
}
