import { sharedWorkspaceResource, workspaceResource, type WorkspaceStatus } from '@brickyard/api';
import type { ResourceType } from '@brickyard/runtime';
import { pageUrl, signIn } from '../connection/connect';
import type { DeclaredConnections } from '../connection/declared-connections';
import { addKindController } from '../lifecycle/controller';
import type { Environment } from '../lifecycle/environment';
import type { CommonSpec } from '../lifecycle/object';
import { type Conclusion, RELEASED } from '../lifecycle/outcome';
import type { Pass } from '../lifecycle/pass';

/** A connection's status only informs. Its users sign in for themselves, and so never wait on this controller. */
export function addWorkspaceControllers(
  environment: Environment,
  declared: DeclaredConnections,
  withShared: boolean,
): void {
  const types: ResourceType[] = withShared ? [workspaceResource, sharedWorkspaceResource] : [workspaceResource];
  for (const type of types) {
    const { controller } = addKindController<CommonSpec, WorkspaceStatus>(
      environment,
      type,
      (pass) => check(pass, declared),
      // Each group is sure of some workers, so a group for each connection would let a flood of them all run at once.
      { groupOf: ({ metadata }) => metadata.namespace ?? '' },
    );
    declared.onChange((ref) => controller.enqueue(ref));
  }
}

async function check(pass: Pass<CommonSpec, WorkspaceStatus>, declared: DeclaredConnections): Promise<Conclusion> {
  const connection = declared.current(pass.object.metadata);
  if (!connection) return RELEASED;
  // Asked afresh, so that a revoked credential shows here even if nothing uses it.
  const workspace = connection.kind === 'usable' ? await signIn(pass, connection.client, { fresh: true }) : connection;
  if (workspace.kind !== 'workspace') {
    // Those of the last sign-in stay, to show whose credential has stopped working.
    if (pass.edited) pass.record({ id: undefined, url: undefined, principal: undefined });
    return workspace;
  }
  const { pin } = workspace;
  pass.record({ id: pin.id, url: pageUrl(pin), principal: pin.principal });
  return { kind: 'ready', reason: 'InSync', message: `Signed in to ${pin.host} as ${pin.principal}.` };
}
