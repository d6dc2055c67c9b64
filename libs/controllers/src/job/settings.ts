import type { JsonObject } from '@brickyard/databricks';
import type { Finding } from '../lifecycle/adapter';
import { ownerOf, sameOwner } from '../lifecycle/marks';
import { notKept, type Outcome } from '../lifecycle/outcome';
import { differences, pathsOf } from '../settings/diff';
import { hashOf } from '../settings/hash';
import type { JobSubject } from './job';

/**
 * Writes only when the hash of the request, or of what Databricks made of it, has moved. That needs no list of
 * server defaults, and still catches a task or a schedule that someone adds in the UI.
 */
export function jobSettings(subject: JobSubject, request: JsonObject): Finding {
  const { pass, workspace, remote } = subject;
  if (subject.isNew) return accept(subject, request);

  const { applied } = pass.status;
  const sameRequest = applied?.requestHash === hashOf(request);
  const isTakeover = remote.owner !== undefined && !sameOwner(remote.owner, ownerOf(pass));
  const paths = differingPaths(request, remote.settings);
  if (sameRequest && applied.remoteHash === hashOf(remote.settings) && !isTakeover) return notKept(paths);

  const isDrift = sameRequest && !isTakeover;
  return {
    kind: 'change',
    cause: isDrift ? 'drift' : 'edit',
    paths: paths.length > 0 ? paths : [isDrift ? 'fields that the spec leaves out' : 'the settings'],
    async apply() {
      await workspace.api.jobs.reset(remote.id, withRunAsUndone(subject, request));
      // Should the read fail, the next pass must not take this write for drift.
      pass.record({ applied: { paths: stickyPaths(request) } });
      await subject.reread();
      return accept(subject, request);
    },
  };
}

function accept({ pass, remote }: JobSubject, request: JsonObject): Outcome | undefined {
  pass.record({
    applied: { requestHash: hashOf(request), remoteHash: hashOf(remote.settings), paths: stickyPaths(request) },
  });
  return notKept(differingPaths(request, remote.settings));
}

function differingPaths(request: JsonObject, actual: JsonObject): string[] {
  return pathsOf(differences(request, actual).filter(({ writeOnly }) => !writeOnly));
}

/** `jobs/reset` clears every field that is left out, except this one. */
function stickyPaths(request: JsonObject): string[] | undefined {
  return 'run_as' in request ? ['run_as'] : undefined;
}

/** Only a run_as that we set is undone, so that adoption never changes whom a job runs as. */
function withRunAsUndone({ pass, remote, workspace }: JobSubject, request: JsonObject): JsonObject {
  if ('run_as' in request || !pass.status.applied?.paths?.includes('run_as')) return request;
  const identity = remote.creator ?? workspace.pin.principal;
  const isApplicationId = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(identity);
  return { ...request, run_as: { [isApplicationId ? 'service_principal_name' : 'user_name']: identity } };
}
