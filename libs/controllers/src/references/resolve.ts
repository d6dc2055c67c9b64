import type { WorkspacePin } from '@brickyard/api';
import type { JsonObject } from '@brickyard/databricks';
import { sameWorkspace } from '../connection/connect';
import { type DatabricksObject, isBoundOrPending, isDeleting, readyCondition } from '../lifecycle/object';
import { type Outcome, stalled, waiting } from '../lifecycle/outcome';
import type { Pass } from '../lifecycle/pass';
import { listed } from '../text';
import { nameOf, referencesIn, withIds } from './fields';

export interface Resolved {
  readonly kind: 'resolved';
  readonly body: JsonObject;
}

/** The body with ids for its references, or what it is waiting for. */
export function resolveReferences(pass: Pass, body: JsonObject, pin: WorkspacePin): Resolved | Outcome {
  const { references } = pass.environment;
  const ids = new Map<string, string>();
  const awaited: string[] = [];
  for (const reference of referencesIn(body)) {
    const target = references.target(pass.object, reference);
    const obstacle = obstacleTo(target, pass, pin);
    if (obstacle !== undefined) awaited.push(`${nameOf(reference)} (${obstacle})`);
    else if (target?.status?.id !== undefined) ids.set(nameOf(reference), target.status.id);
  }
  if (awaited.length === 0) return { kind: 'resolved', body: ids.size === 0 ? body : withIds(body, ids) };

  const cycle = references.cycleThrough(pass.object);
  if (cycle) {
    return stalled(
      'ReferenceCycle',
      `These wait for each other in a cycle: ${cycle.join(' -> ')}. Remove one of the references.`,
    );
  }
  return waiting('WaitingForReference', `Waiting for ${listed(awaited)}.`);
}

function obstacleTo(target: DatabricksObject | undefined, pass: Pass, pin: WorkspacePin): string | undefined {
  if (!target) return 'not found in this namespace; apply it, or correct the name';
  if (target.status?.id === undefined) return `has no id yet: ${readyCondition(target)?.reason ?? 'new'}`;
  if (target.status.workspace && !sameWorkspace(target.status.workspace, pin)) return 'is in another workspace';
  // An existing user keeps the target alive, but a new one would race with its deletion.
  if (isDeleting(target) && !isBoundOrPending(pass.status)) return 'is being deleted';
  return undefined;
}
