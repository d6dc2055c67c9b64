import type { JsonObject } from '@brickyard/databricks';
import type { ManagedPass, Subject, TaggedRemote } from '../lifecycle/adapter';
import { ownerOf, sameOwner } from '../lifecycle/marks';
import { isMarkPath } from '../lifecycle/tags';
import type { ServerDefaults } from '../settings/additions';
import { type Difference, leaves, pathsOf } from '../settings/diff';
import { hashOf } from '../settings/hash';
import { without } from '../settings/ignore';
import { isWithin } from '../settings/shape';
import { type CertainDefaults, isSureMatch } from '../settings/sure-match';
import { fingerprintOf } from './declared-settings';
import type { DesiredSettings } from './desired-settings';
import { replacedValues } from './replaced-fields';

/** Status must stay small. Each one beyond these costs a second write with every edit. */
const MOST_SURVIVORS = 100;

/** What Databricks does with the fields of a kind. */
export interface FieldRules {
  readonly defaults: ServerDefaults;
  readonly certainDefaults: CertainDefaults;
  /** Paths that no write changes unless the spec declares them. */
  readonly keptFields: readonly string[];
  /** Top-level kept fields that are undone when they leave the spec. Status remembers which of them were declared. */
  readonly undoneFields?: readonly string[];
  /** Top-level fields that a listing may leave out. Each is compared by value, or is kept. */
  readonly unlistedFields: readonly string[];
  /** Paths whose declared value a read need not show. */
  readonly unprovenFields?: readonly string[];
}

/** The spec, one read of the remote object, and what status says was last applied. It decides nothing and writes nothing. */
export class HashedComparison {
  readonly declared: JsonObject;
  readonly actual: JsonObject;
  readonly applied: NonNullable<ManagedPass['status']['applied']>;
  /** What status says of the spec as it stands. */
  readonly request: { generation?: number; requestHash: string; settingsHash?: string; paths?: string[] };
  readonly remoteHash: string;
  readonly isTakeover: boolean;
  /** All that can be named, whether or not a write would mend it. */
  readonly differences: readonly Difference[];
  readonly #rules: FieldRules;

  constructor(
    { pass, remote }: Subject<ManagedPass, TaggedRemote>,
    desired: DesiredSettings,
    rules: FieldRules,
    receipts: readonly string[],
  ) {
    this.#rules = rules;
    this.declared = desired.managedPart();
    this.actual = desired.managedPart(remote.settings);
    this.applied = pass.status.applied ?? {};
    this.remoteHash = hashOf(this.actual);
    this.isTakeover = remote.owner !== undefined && !sameOwner(remote.owner, ownerOf(pass));

    const ignoresAny = desired.ignored.length > 0;
    const paths = [...(rules.undoneFields?.filter((field) => field in this.declared) ?? []), ...receipts];
    this.request = {
      generation: pass.object.metadata.generation,
      // A change of ignoreFields moves the remote hash, and is no drift.
      requestHash: hashOf(ignoresAny ? [this.declared, desired.ignored] : this.declared),
      settingsHash: ignoresAny ? hashOf(desired.body) : undefined,
      paths: paths.length > 0 ? paths : undefined,
    };
    this.differences = replacedValues(this.declared, this.actual, {
      earlier: this.declared,
      defaults: rules.defaults,
    }).filter(({ path, writeOnly }) => !writeOnly && !rules.unprovenFields?.some((field) => isWithin(path, field)));
  }

  /** Some request was applied, and read back. */
  get wasApplied(): boolean {
    return this.applied.remoteHash !== undefined && !this.isTakeover;
  }

  /** That request was this one, so whatever differs is drift. */
  get isApplied(): boolean {
    return this.wasApplied && this.applied.requestHash === this.request.requestHash;
  }

  get hasMoved(): boolean {
    return this.applied.remoteHash !== this.remoteHash;
  }

  /** A user's own edit to the settings: not an adoption, a rebuild, other ignoreFields, or a release that renders anew. */
  get isSettingsEdit(): boolean {
    const { applied, request } = this;
    if (applied.requestHash === undefined || applied.generation === request.generation) return false;
    const [before, after] = [applied, request].map(({ settingsHash, requestHash }) => settingsHash ?? requestHash);
    return applied.requestHash !== request.requestHash && before !== after;
  }

  /** The differences that have not survived an earlier write. */
  get untried(): Difference[] {
    return this.differences.filter((difference) => !this.applied.notKept?.includes(fingerprintOf(difference)));
  }

  /** What a write is expected to change. The marks count only where someone has changed them. */
  get namedPaths(): string[] {
    const paths = pathsOf(this.untried).filter((path) => this.isApplied || !isMarkPath(path));
    return [...paths, ...this.#fieldsToUndo()];
  }

  get needsNoWrite(): boolean {
    if (this.isApplied && !this.hasMoved) return true;
    if (this.namedPaths.length > 0) return false;
    if (this.isApplied && this.#listedHash() === (this.applied.listedHash ?? this.applied.remoteHash)) return true;
    const declaredPaths = leaves(this.declared).map(([path]) => path);
    const kept = this.#rules.keptFields.filter((path) => !declaredPaths.some((inner) => isWithin(inner, path)));
    return isSureMatch(this.declared, without(this.actual, kept), this.#rules.certainDefaults);
  }

  /** The status that takes this read for what Databricks makes of the spec. */
  accepted(): HashedComparison['applied'] {
    const hasUnlisted = this.#rules.unlistedFields.some((field) => field in this.actual);
    const survivors = this.differences.map(fingerprintOf).sort().slice(0, MOST_SURVIVORS);
    return {
      ...this.request,
      remoteHash: this.remoteHash,
      listedHash: hasUnlisted ? this.#listedHash() : undefined,
      notKept: survivors.length > 0 ? survivors : undefined,
    };
  }

  #listedHash(): string {
    return hashOf(without(this.actual, this.#rules.unlistedFields));
  }

  #fieldsToUndo(): string[] {
    const { undoneFields = [] } = this.#rules;
    const isGone = (field: string): boolean => !(field in this.declared) && field in this.actual;
    return undoneFields.filter((field) => this.applied.paths?.includes(field) && isGone(field));
  }
}
