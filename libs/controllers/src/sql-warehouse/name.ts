import { keyOf } from '@brickyard/runtime';
import type { Adapter } from '../lifecycle/adapter';
import { DesiredSettings } from '../lifecycle/desired-settings';
import { sha256 } from '../settings/hash';
import type { RemoteWarehouse, WarehousePass } from './warehouse';

type WarehouseAdapter = Adapter<WarehousePass, RemoteWarehouse, DesiredSettings>;

const LONGEST_NAME = 99;

/** Shortens a default name that Databricks would refuse. It ends in a hash, since names must stay unique. */
export function withFittingName(adapter: WarehouseAdapter): WarehouseAdapter {
  return {
    ...adapter,
    async render(pass, workspace) {
      const rendered = await adapter.render(pass, workspace);
      const key = keyOf(pass.object.metadata);
      if (rendered.kind !== 'rendered' || rendered.desired.body.name !== key || key.length <= LONGEST_NAME)
        return rendered;
      const { body, ignored, tagsPath } = rendered.desired;
      const suffix = `-${sha256(key).slice(0, 8)}`;
      const name = key.slice(0, LONGEST_NAME - suffix.length) + suffix;
      return { kind: 'rendered', desired: new DesiredSettings({ ...body, name }, ignored, tagsPath) };
    },
  };
}
