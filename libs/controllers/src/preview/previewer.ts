import { residentResources } from '@brickyard/api';
import type { Clock } from '@brickyard/clock';
import { DatabricksError } from '@brickyard/databricks';
import { keyOf, type KubeApi, type KubeObject, type ObjectRef, type ResourceType } from '@brickyard/runtime';
import { connectionKeyOf } from '../connection/access';
import { sameWorkspace, type Workspace } from '../connection/connect';
import { samePrincipal } from '../connection/principal';
import type { PassEnvironment } from '../lifecycle/environment';
import { ownerKeyOf } from '../lifecycle/marks';
import { type DatabricksObject, stalledReasonOf } from '../lifecycle/object';
import { inSync, type Outcome } from '../lifecycle/outcome';
import { Stopwatches } from '../lifecycle/stopwatches';
import { referencesIn } from '../references/fields';
import { ReferenceGraph } from '../references/graph';
import { Lookups } from '../references/lookups';
import { defaultTimings } from '../timings';
import { type RehearsedKind, rehearsedKinds } from './kinds';
import { readOnlyContext, Rehearsal, WriteReached } from './rehearsal';
import { type Preview, previewOf } from './result';
import { Snapshot } from './snapshot';
import { PreviewSources, type Source } from './sources';

const KNOWN_AFTER_APPLY = '(known after apply)';
/** No manager can have this id. */
const UNKNOWN_INSTANCE = '(unknown)';
/** How many bound objects of a namespace are read for their marks, at most. */
const MOST_PROBES = 5;

/** The waits that only ask for a second look. A preview takes it at once. */
const SECOND_LOOKS: readonly Outcome['reason'][] = ['Verifying', 'Deleting', 'Pending'];
const MOST_PASSES = 5;

interface PreviewOptions {
  readonly clock: Clock;
  readonly signal: AbortSignal;
  readonly kube: PassEnvironment['manager']['kube'];
  /** The caller's. Whoever asks has made sure that the subjects live in it. */
  readonly workspace: Workspace;
  /** All that the cluster holds in the subjects' namespaces. */
  readonly stored: readonly DatabricksObject[];
  /** The objects to preview, as the cluster would hold them. */
  readonly subjects: readonly DatabricksObject[];
  /** All that the subjects name, before and after the apply. */
  readonly sources: readonly Source[];
  readonly instanceId?: string | undefined;
  /** Asked where none is given, and no marks show it. */
  readonly configuredInstanceId: (namespace: string) => Promise<string | undefined>;
}

const identityOf = ({ kind, metadata }: DatabricksObject): string => `${kind}/${keyOf(metadata)}`;

/** Runs the manager's own passes over objects that need not be applied yet, and tells what they would write. */
export class Previewer {
  readonly #options: PreviewOptions;
  readonly #stored: ReadonlyMap<string, DatabricksObject>;
  readonly #subjects: ReadonlyMap<string, DatabricksObject>;
  readonly #sources: PreviewSources;
  /** By kind. Once a subject is previewed, it stands here as the manager would leave it. */
  readonly #snapshots = new Map<string, Snapshot<DatabricksObject>>();
  readonly #environment: Omit<PassEnvironment, 'instanceId'>;
  readonly #kinds: Readonly<Record<string, RehearsedKind | undefined>>;
  readonly #previews = new Map<string, Promise<Preview> | 'ordering'>();
  readonly #instanceIds = new Map<string, Promise<string | undefined>>();

  constructor(options: PreviewOptions) {
    const { clock, kube, workspace, stored, subjects } = options;
    this.#options = options;
    this.#stored = new Map(stored.map((object) => [identityOf(object), object]));
    this.#subjects = new Map(subjects.map((object) => [identityOf(object), object]));
    this.#sources = new PreviewSources(options.sources);

    const references = new ReferenceGraph();
    for (const type of residentResources) references.register(type, this.#snapshotOf(type.kind), { enqueue() {} });
    for (const object of [...stored, ...subjects]) this.#keep(object);
    const get = async <T extends KubeObject>(
      type: ResourceType,
      ref: ObjectRef,
      call?: Parameters<KubeApi['get']>[2],
    ): Promise<T | undefined> =>
      (this.#snapshots.get(type.kind)?.get(ref) as T | undefined) ?? kube.get<T>(type, ref, call);
    this.#environment = {
      manager: { clock, kube: { get, servedVerbs: (type, call) => kube.servedVerbs(type, call) } },
      timings: defaultTimings,
      access: { clientFor: () => workspace.client },
      lookups: new Lookups(clock),
      references,
    };
    this.#kinds = rehearsedKinds({
      ...this.#environment,
      sources: this.#sources,
      cacheOf: (kind) => this.#snapshotOf(kind),
      storedOf: (object) => this.#stored.get(identityOf(object)),
    });
  }

  /** It comes after the subjects that it refers to, as it would in the manager. */
  preview(subject: DatabricksObject): Promise<Preview> {
    const identity = identityOf(subject);
    const known = this.#previews.get(identity);
    if (typeof known === 'object') return known;
    this.#previews.set(identity, 'ordering');
    const references = [
      ...referencesIn(subject.spec).filter(({ isLookup }) => !isLookup),
      ...(subject.spec.dependsOn ?? []),
    ];
    const earlier = references.flatMap(({ kind, name }) => {
      const key = `${kind}/${keyOf({ namespace: subject.metadata.namespace, name })}`;
      const target = this.#subjects.get(key);
      // A cycle is for the pass to name.
      return target && this.#previews.get(key) !== 'ordering' ? this.preview(target) : [];
    });
    const preview = Promise.allSettled(earlier).then(() => this.#preview(subject));
    this.#previews.set(identity, preview);
    return preview;
  }

  async #preview(subject: DatabricksObject): Promise<Preview> {
    const kind = this.#kinds[subject.kind];
    if (!kind) throw new Error(`a ${subject.kind} does not live in a workspace`);
    const instanceId = await this.#instanceIdIn(subject.metadata.namespace ?? '');
    const pass = await this.#rehearse(subject, kind, instanceId);
    const preview = previewOf(pass, kind.noun);
    await this.#suppose(pass, preview);

    const caveats = this.#sources
      .hiddenFrom(subject)
      .map(({ type, name }) => `You may not read ${type.kind} ${name}, so a change within it would not show here.`);
    if (kind.getMarked && instanceId === undefined && preview.outcome?.reason === 'OwnedElsewhere')
      caveats.push("The manager's instance id is unknown, so this may be its own: give --instance-id.");
    const { principal } = this.#options.workspace.pin;
    if (pass.status.replaces !== undefined && !samePrincipal(principal, this.#principalFor(subject)))
      caveats.push(`Or ${principal} only lacks the right to see it.`);
    return { ...preview, notes: [...preview.notes, ...caveats] };
  }

  async #rehearse(subject: DatabricksObject, kind: RehearsedKind, instanceId: string | undefined): Promise<Rehearsal> {
    let skippedMs = 0;
    const stopwatches = new Stopwatches({ monotonic: () => skippedMs });
    for (let count = 1; ; count++) {
      const pass = this.#passOver(subject, instanceId, stopwatches);
      await pass.run(kind.reconcile);
      const { ending } = pass;
      const waits = !(ending instanceof WriteReached) && ending?.kind === 'waiting' ? ending : undefined;
      if (!waits || !SECOND_LOOKS.includes(waits.reason) || count === MOST_PASSES) return pass;
      skippedMs += waits.recheckMs ?? 0;
    }
  }

  #passOver(
    object: DatabricksObject,
    instanceId = UNKNOWN_INSTANCE,
    stopwatches = new Stopwatches(this.#options.clock),
  ): Rehearsal {
    const context = readOnlyContext(object, this.#options.signal, (saved) => this.#keep(saved));
    const environment = { ...this.#environment, instanceId, preview: { principal: this.#principalFor(object) } };
    const pass = new Rehearsal(object, context, environment, stopwatches);
    pass.stored = this.#stored.get(identityOf(object))?.spec;
    return pass;
  }

  /** Leaves the subject as those that refer to it will find it. */
  async #suppose(pass: Rehearsal, { action }: Preview): Promise<void> {
    const { ending } = pass;
    if (action === 'create' || action === 'run') {
      pass.record({ id: pass.status.pendingId ?? KNOWN_AFTER_APPLY });
      await pass.report(inSync());
    } else if (ending && !(ending instanceof WriteReached) && ending.kind !== 'released') {
      await pass.report(ending.reason === 'Transitioning' ? inSync() : ending);
    }
  }

  #principalFor(object: DatabricksObject): string {
    const bound = object.status?.workspace
      ? object
      : this.#boundHere().find((other) => connectionKeyOf(other) === connectionKeyOf(object));
    return (bound?.status?.workspace ?? this.#options.workspace.pin).principal;
  }

  #boundHere(): DatabricksObject[] {
    const { stored, workspace } = this.#options;
    return stored.filter(({ status }) => status?.workspace && sameWorkspace(status.workspace, workspace.pin));
  }

  /** Managers can split a cluster by namespace. */
  #instanceIdIn(namespace: string): Promise<string | undefined> {
    const { instanceId, configuredInstanceId } = this.#options;
    const find = async (): Promise<string | undefined> =>
      instanceId ?? (await this.#instanceIdInMarks(namespace)) ?? configuredInstanceId(namespace);
    const found = this.#instanceIds.get(namespace) ?? find();
    this.#instanceIds.set(namespace, found);
    return found;
  }

  async #instanceIdInMarks(namespace: string): Promise<string | undefined> {
    const isLessLikely = ({ spec }: DatabricksObject): number =>
      Number(spec.mode === 'Observe') + Number('adopt' in spec);
    const witnesses = this.#boundHere()
      .filter((object) => object.metadata.namespace === namespace && this.#kinds[object.kind]?.getMarked)
      .filter((object) => stalledReasonOf(object) !== 'OwnedElsewhere')
      .sort((a, b) => isLessLikely(a) - isLessLikely(b));
    for (const object of witnesses.slice(0, MOST_PROBES)) {
      const { id } = object.status ?? {};
      if (id === undefined) continue;
      const remote = await this.#kinds[object.kind]
        ?.getMarked?.(this.#options.workspace, id, this.#passOver(object) as never)
        .catch((error: unknown) => {
          if (!(error instanceof DatabricksError)) throw error;
        });
      const owner = remote?.owner;
      if (owner?.key === ownerKeyOf(object) && owner.instance !== object.spec.adopt?.takeOverFrom)
        return owner.instance;
    }
    return undefined;
  }

  #keep(object: DatabricksObject): void {
    this.#snapshotOf(object.kind).put(object);
  }

  #snapshotOf(kind: string): Snapshot<DatabricksObject> {
    const snapshot = this.#snapshots.get(kind) ?? new Snapshot<DatabricksObject>();
    this.#snapshots.set(kind, snapshot);
    return snapshot;
  }
}
