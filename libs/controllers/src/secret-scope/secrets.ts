import type { SecretScopeStatus } from '@brickyard/api';
import type { KubeObject } from '@brickyard/runtime';
import type { Facet } from '../lifecycle/adapter';
import { isRefusal } from '../lifecycle/failure';
import { type Outcome, stalled } from '../lifecycle/outcome';
import { sha256 } from '../settings/hash';
import { isMarked } from './marker';
import { type DesiredScope, folded, type RemoteScope, type ScopePass, type ScopeSubject } from './scope';
import type { SourcedValue } from './sources';

type Written = NonNullable<SecretScopeStatus['secrets']>[number];

/** Digests of the values that we put, by `folded` key. They spare the unchanged keys of a changed Secret a put. */
export type Digests = Map<string, string>;

export function writtenKeys({ status }: ScopePass): Map<string, Written> {
  return new Map(status.secrets?.map((entry) => [folded(entry.key), entry]));
}

/** Values cannot be read back, so a put is due when the source has moved, or Databricks' timestamp has. */
export function scopeSecrets(digestsOf: (object: KubeObject) => Digests): Facet<ScopePass, RemoteScope, DesiredScope> {
  return (subject, { sources }) => {
    const { pass, remote } = subject;
    if (!isMarked(subject)) return undefined;
    const digests = digestsOf(pass.object);
    const written = writtenKeys(pass);
    const edited: SourcedValue[] = [];
    const drifted: SourcedValue[] = [];
    for (const [id, source] of sources.values) {
      const entry = written.get(id);
      const digest = sha256(source.value);
      if (entry?.updatedAt === undefined || (entry.sourceVersion !== source.version && digests.get(id) !== digest)) {
        edited.push(source);
        continue;
      }
      written.set(id, { ...entry, sourceVersion: source.version });
      digests.set(id, digest);
      if (remote.secrets.get(id)?.updatedAt !== entry.updatedAt) drifted.push(source);
    }
    // While a source is missing, there is no telling which keys are still wanted.
    const unwanted = sources.unavailable
      ? []
      : [...written].filter(([id]) => !sources.values.has(id)).map(([, { key }]) => key);
    record(pass, written);

    const toPut = [...edited, ...drifted];
    if (toPut.length + unwanted.length === 0) return sources.unavailable;
    return {
      kind: 'change',
      cause: edited.length + unwanted.length > 0 ? 'edit' : 'drift',
      paths: [...toPut.map(({ key }) => key), ...unwanted].map((key) => `secrets[${key}]`),
      async apply() {
        const refusal = await put(subject, toPut, digests);
        await prune(subject, unwanted, digests);
        return refusal ?? sources.unavailable;
      },
    };
  };
}

/** Overwrites, so that a key is never absent. One value that Databricks refuses does not hold up the others. */
async function put(
  subject: ScopeSubject,
  sources: readonly SourcedValue[],
  digests: Digests,
): Promise<Outcome | undefined> {
  if (sources.length === 0) return undefined;
  const { pass, workspace, remote } = subject;
  const written = writtenKeys(pass);
  const addsKeys = sources.some(({ key }) => !written.has(folded(key)));
  for (const { key } of sources) written.set(folded(key), { key });
  record(pass, written);
  // Saved first, so that a key is ours to prune even if this pass is cut short.
  if (addsKeys) await pass.save();

  const done: SourcedValue[] = [];
  let refusal: Outcome | undefined;
  try {
    for (const source of sources) {
      try {
        await workspace.api.secrets.put(remote.id, source.key, source.value);
        done.push(source);
      } catch (error) {
        if (!isRefusal(error) || error.kind !== 'rejected') throw error;
        refusal ??= stalled(
          'Rejected',
          `Databricks refused the value for ${source.key}: ${error.message}`,
          pass.timings.rejectedRetry,
        );
      }
    }
  } finally {
    // Also after a fault, or a large scope on a bad network would begin anew for ever.
    if (done.length > 0) await recordTimestamps(subject, done, digests);
  }
  return refusal;
}

async function recordTimestamps(subject: ScopeSubject, done: readonly SourcedValue[], digests: Digests): Promise<void> {
  const { secrets } = await subject.reread();
  const written = writtenKeys(subject.pass);
  for (const { key, value, version } of done) {
    written.set(folded(key), { key, sourceVersion: version, updatedAt: secrets.get(folded(key))?.updatedAt });
    digests.set(folded(key), sha256(value));
  }
  record(subject.pass, written);
}

async function prune(
  { pass, workspace, remote }: ScopeSubject,
  keys: readonly string[],
  digests: Digests,
): Promise<void> {
  const written = writtenKeys(pass);
  for (const key of keys) {
    await workspace.api.secrets.delete(remote.id, key);
    written.delete(folded(key));
    digests.delete(folded(key));
    record(pass, written);
  }
}

function record(pass: ScopePass, written: ReadonlyMap<string, Written>): void {
  const secrets = [...written.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  pass.record({ secrets: secrets.length > 0 ? secrets : undefined, secretCount: secrets.length });
}
