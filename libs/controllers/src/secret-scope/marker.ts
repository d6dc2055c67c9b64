import type { Finding } from '../lifecycle/adapter';
import { type Owner, ownerOf } from '../lifecycle/marks';
import { folded, type ScopeSubject } from './scope';

/** Databricks may refuse an empty value. */
const MARKER_VALUE = Buffer.from('This key tells Brickyard which object owns the scope.');

export function markerKeyOf({ instance, key }: Owner): string {
  return `brickyard.${instance}.${key}`;
}

export function ownerInMarker(secretKey: string): Owner | undefined {
  const [, instance, key] = /^brickyard\.([a-z\d-]+)\.([\da-f]{32})$/.exec(folded(secretKey)) ?? [];
  return instance === undefined || key === undefined ? undefined : { instance, key };
}

/** A scope has no tags, so one key in it names the owner. `applied` in status says that it has been written. */
export function scopeMarker(subject: ScopeSubject): Finding {
  const { pass, workspace, remote } = subject;
  if (remote.keyVault) return undefined;
  const marker = markerKeyOf(ownerOf(pass));
  const earlierOwners = remote.markerKeys.filter((key) => folded(key) !== marker);
  const recordMarked = (): void => pass.record({ applied: { paths: [marker] } });
  if (isMarked(subject) && earlierOwners.length === 0) {
    recordMarked();
    return undefined;
  }
  return {
    kind: 'change',
    cause: pass.status.applied && earlierOwners.length === 0 ? 'drift' : 'edit',
    paths: ['the marker key'],
    async apply() {
      if (!isMarked(subject)) await workspace.api.secrets.put(remote.id, marker, MARKER_VALUE);
      for (const key of earlierOwners) await workspace.api.secrets.delete(remote.id, key);
      recordMarked();
      await subject.reread();
      return undefined;
    },
  };
}

/** Nothing goes into a scope before its marker, or a restart would find it full and nobody's. */
export function isMarked({ pass, remote }: ScopeSubject): boolean {
  return remote.keyVault !== undefined || remote.markerKeys.some((key) => folded(key) === markerKeyOf(ownerOf(pass)));
}
