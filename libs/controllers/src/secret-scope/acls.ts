import type { ScopeAcl } from '@brickyard/databricks';
import { samePrincipal } from '../connection/connect';
import type { Finding } from '../lifecycle/adapter';
import type { Outcome } from '../lifecycle/outcome';
import { isMarked } from './marker';
import { folded, type ScopePass, type ScopeSubject } from './scope';

type Grants = ReadonlyMap<string, ScopeAcl>;

/** Runs from our write until a listing shows it, since listings of ACLs lag. */
const stopwatchFor = ({ principal, permission }: ScopeAcl): string => `acl ${folded(principal)} ${permission}`;

/** Grants what is declared, and revokes only what this object once granted. Our own MANAGE is never touched. */
export async function scopeAcls(subject: ScopeSubject): Promise<Finding> {
  const { pass, workspace } = subject;
  const isOwn = (principal: string): boolean => samePrincipal(principal, workspace.pin.principal);
  const all = pass.spec.acls ?? [];
  const lowersOwn = ({ principal, permission }: ScopeAcl): boolean => isOwn(principal) && permission !== 'MANAGE';
  const declared = byPrincipal(all.filter((acl) => !lowersOwn(acl)));
  const granted = pass.status.acls ?? [];
  const outcome = all.some(lowersOwn) ? keptOwnAccess(workspace.pin.principal) : undefined;
  if (!isMarked(subject) || (declared.size === 0 && granted.length === 0)) return outcome;

  const actual = await readGrants(subject, declared);
  const toGrant = [...declared.values()].filter((acl) => !holds(actual, acl) && (subject.isNew || !mayLag(pass, acl)));
  const toRevoke = granted.filter((principal) => !declared.has(folded(principal)) && !isOwn(principal));
  const recordGranted = (principals: string[]): void =>
    pass.record({ acls: principals.length > 0 ? principals.sort() : undefined });
  const declaredPrincipals = [...declared.values()].map(({ principal }) => principal);
  if (toGrant.length + toRevoke.length === 0) {
    recordGranted(declaredPrincipals);
    return outcome;
  }

  const isNewGrant = toGrant.some(({ principal }) => !granted.includes(principal));
  return {
    kind: 'change',
    cause: pass.edited || isNewGrant || toRevoke.length > 0 ? 'edit' : 'drift',
    paths: [...toGrant.map(({ principal }) => principal), ...toRevoke].map((principal) => `acls[${principal}]`),
    async apply() {
      // Saved first, so that a grant is ours to revoke even if this pass is cut short.
      recordGranted([...declaredPrincipals, ...toRevoke]);
      await pass.save();
      await write(subject, actual, toGrant, toRevoke);
      recordGranted(declaredPrincipals);
      await readGrants(subject, declared);
      return outcome;
    },
  };
}

/** For a scope that outlives its object. */
export async function revokeGranted(subject: ScopeSubject): Promise<void> {
  const { pass, workspace } = subject;
  const toRevoke = pass.status.acls?.filter((principal) => !samePrincipal(principal, workspace.pin.principal)) ?? [];
  if (toRevoke.length > 0) await write(subject, await readGrants(subject, new Map()), [], toRevoke);
}

/** One by one, since parallel ACL writes lose each other. */
async function write(
  subject: ScopeSubject,
  actual: Grants,
  toGrant: readonly ScopeAcl[],
  toRevoke: readonly string[],
): Promise<void> {
  const { pass, workspace, remote } = subject;
  const { secrets } = workspace.api;
  const own = { principal: workspace.pin.principal, permission: 'MANAGE' };
  const touched = [...toGrant.map(({ principal }) => principal), ...toRevoke];
  // Our right may come from a group, such as `users`, that is about to lose it.
  const endsAManage = touched.some((principal) => holds(actual, { principal, permission: 'MANAGE' }));
  if (endsAManage && !holds(actual, own)) await secrets.putAcl(remote.id, own.principal, own.permission);

  for (const principal of toRevoke) {
    await secrets.deleteAcl(remote.id, principal);
    forgetWrites(pass, principal);
  }
  for (const acl of toGrant) {
    forgetWrites(pass, acl.principal);
    await secrets.putAcl(remote.id, acl.principal, acl.permission);
    pass.stopwatches.start(stopwatchFor(acl));
  }
}

async function readGrants({ pass, workspace, remote }: ScopeSubject, declared: Grants): Promise<Grants> {
  const actual = byPrincipal(await workspace.api.secrets.listAcls(remote.id));
  for (const acl of declared.values()) {
    if (holds(actual, acl)) pass.stopwatches.reset(stopwatchFor(acl));
  }
  return actual;
}

function forgetWrites(pass: ScopePass, principal: string): void {
  for (const permission of ['READ', 'WRITE', 'MANAGE']) pass.stopwatches.reset(stopwatchFor({ principal, permission }));
}

function mayLag(pass: ScopePass, acl: ScopeAcl): boolean {
  return (pass.stopwatches.elapsed(stopwatchFor(acl)) ?? Infinity) < pass.timings.createSettle;
}

function holds(grants: Grants, { principal, permission }: ScopeAcl): boolean {
  return grants.get(folded(principal))?.permission === permission;
}

function byPrincipal(acls: readonly ScopeAcl[]): Grants {
  return new Map(acls.map((acl) => [folded(acl.principal), acl]));
}

function keptOwnAccess(principal: string): Outcome {
  const message = `acls[${principal}] is left at MANAGE, since the manager signs in as that principal and would lock itself out. Remove the entry.`;
  return { kind: 'ready', reason: 'NotKept', message };
}
