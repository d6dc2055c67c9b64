import type { Remote } from '../world/ledger';
import type { World } from '../world/world';

const KIND_BY_FIELD = { job: 'Job', existing_cluster: 'Cluster', pipeline: 'Pipeline', warehouse: 'SqlWarehouse' };
const BY_NAME = /"(\w+)_ref":\{"name":"(\w+)"/g;
const BY_LOOKUP = /"(\w+)_ref":\{"lookup":"([^"]+)"/g;

const found = (spec, pattern: RegExp): [kind: string, name: string][] =>
  [...JSON.stringify(spec).matchAll(pattern)].map(([, field, name]) => [KIND_BY_FIELD[field!], name!]);

export const referencesOf = ({ spec }) => found(spec, BY_NAME);

/** What has exactly this name in Databricks. */
export const lookUp = (world: World, kind: string, name: string): Remote[] =>
  world.remotesOf(world.slot(kind, 'a').kind).filter((remote) => {
    const { settings } = world.view(remote);
    return (settings.name ?? settings.cluster_name) === name;
  });

/** How many things each of its lookups matches. */
export const matchesOf = (world: World, { spec }) =>
  found(spec, BY_LOOKUP).map(([kind, name]) => lookUp(world, kind, name).length);

/** The spec, with each reference and dependency under the name that its target has by now. */
export function withPresentNames(world: World, spec) {
  const present = (kind: string, name: string) => world.slot(kind, name).heir?.ref.name ?? name;
  const text = JSON.stringify(spec).replace(
    BY_NAME,
    (_, field, name) => `"${field}_ref":{"name":"${present(KIND_BY_FIELD[field], name)}"`,
  );
  const dependsOn = spec.dependsOn?.map(({ kind, name }) => ({ kind, name: present(kind, name) }));
  return { ...JSON.parse(text), dependsOn };
}
