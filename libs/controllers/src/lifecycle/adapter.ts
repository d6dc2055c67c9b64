import type { ManagedStatus, WorkspacePin } from '@brickyard/api';
import type { Grant, JsonObject } from '@brickyard/databricks';
import type { ResourceType } from '@brickyard/runtime';
import type { Workspace } from '../connection/connect';
import type { Recorded } from '../records/object-record';
import type { Checks } from './controller';
import type { Description } from './description';
import type { Owner } from './marks';
import type { CommonSpec } from './object';
import type { Outcome } from './outcome';
import type { Pass } from './pass';

export interface ManagedSpec extends CommonSpec {
  readonly settings?: object;
  readonly extraSettings?: object;
  readonly ignoreFields?: readonly string[];
  readonly permissions?: readonly Grant[];
}

export type ManagedPass = Pass<ManagedSpec, ManagedStatus>;

/** An object in Databricks, as a read by id showed it. */
export interface Remote {
  readonly id: string;
  readonly owner: Owner | undefined;
  readonly creator?: string | undefined;
  /** Another tool that is known to manage it, which rules out adoption. */
  readonly managedBy?: string | undefined;
}

export const isOutcome = (value: Remote | Outcome): value is Outcome => 'reason' in value;

export interface TaggedRemote extends Remote {
  readonly settings: JsonObject;
}

/** A remote object that this pass has found to be its own. */
export interface Subject<P extends ManagedPass, R extends Remote> {
  readonly pass: P;
  readonly workspace: Workspace;
  /** This pass created it, from the spec as it stands. */
  readonly isNew: boolean;
  /** The latest read. */
  readonly remote: R;
  reread(): Promise<R>;
}

/** A write that would bring Databricks closer to the spec. The lifecycle decides whether it is made. */
export type Change = Difference & (Write | Deferral);

interface Difference {
  readonly kind: 'change';
  /** Drift: Databricks moved away from what was applied. */
  readonly cause: 'edit' | 'drift';
  /** Field paths, never values. */
  readonly paths: readonly string[];
  /** Nothing that the user declared is known to differ, so it is not reported where writes are withheld. */
  readonly routine?: boolean;
  /** Only a preview asks. `stored` is the spec that the cluster holds, which the one of this pass may be an edit of. */
  describe(stored: ManagedSpec | undefined): Description | Promise<Description>;
  /** What an error of `apply` means, where the kind knows better than the lifecycle. */
  explain?(error: unknown): Outcome | undefined;
}

interface Write {
  apply(): Promise<Outcome | undefined>;
}

/** The write would disrupt, so it is not made yet. */
interface Deferral {
  readonly apply?: undefined;
  readonly meanwhile: Outcome;
}

/** Undefined: nothing to do and nothing to say. */
export type Finding = Change | Outcome | undefined;

/** Compares one part of a remote object (its settings, its libraries, its ACLs) with the spec. It never writes. */
export type Facet<P extends ManagedPass, R extends Remote, Desired> = (
  subject: Subject<P, R>,
  desired: Desired,
) => Finding | Promise<Finding>;

export interface Rendered<Desired> {
  readonly kind: 'rendered';
  readonly desired: Desired;
}

export interface UniqueName<P extends ManagedPass, R extends Remote> {
  declaredBy(object: P['object']): string;
  of(remote: R): string | undefined;
}

/** What is particular to a kind. An adapter knows Databricks, and nothing of finalizers, conditions or retries. */
export interface Adapter<P extends ManagedPass, R extends Remote, Desired> extends Checks<P['object']> {
  readonly type: ResourceType;
  /** What messages call the remote object. */
  readonly noun: string;
  /** In the order in which they are brought in line. */
  readonly facets: readonly Facet<P, R, Desired>[];
  readonly recorded: Recorded<P['status']>;
  /** For a kind with ids of its own, of which no two may have one name. */
  readonly uniqueName?: UniqueName<P, R> | undefined;

  url(pin: WorkspacePin, id: string): string;
  /** Why nothing may even be looked up for this spec. */
  refuseSpec?(pass: P): Outcome | undefined;
  /** What the spec asks for, with our marks, or why that cannot be told yet. */
  render(pass: P, workspace: Workspace): Rendered<Desired> | Outcome | Promise<Rendered<Desired> | Outcome>;
  /** Undefined only when Databricks says that it does not exist. Any doubt throws. */
  get(workspace: Workspace, id: string, pass: P): Promise<R | undefined>;
  /** Everything that a create would duplicate, whoever owns it. */
  find(workspace: Workspace, pass: P): Promise<readonly R[] | Outcome>;
  /** Sends one request and returns the id. */
  create(workspace: Workspace, desired: Desired, pass: P): Promise<string>;
  /** What that create, and the facets after it, would do. Only a preview asks. */
  describeNew(desired: Desired, pass: P): Description;
  /** 'left' if the remote object stays, because others still keep things in it. */
  remove(subject: Subject<P, R>): Promise<'removed' | 'left'>;

  /** For a kind whose id is a name that the spec chooses: equal for all spellings of one id. */
  canonicalId?(id: string): string;
  /** For such a kind: what is saved before a create, so that no other object takes that id meanwhile. */
  intent?(desired: Desired): { readonly id: string; readonly requestHash?: string };
  /** For such a kind: the status fields that tell this remote object from a later one of its name. */
  lastingIdOf?(remote: R): Partial<P['status']>;
  /** For such a kind: whether the spec can mean this id, which an ownership record holds. */
  mayStandFor?(id: string, pass: P): boolean;
  /** For such a kind: the outcome if what stands under that id is nobody's, and is all that the spec asks for. */
  acceptForeign?(workspace: Workspace, remote: R, pass: P): Promise<Outcome | undefined>;
  /** Whether a remote object without marks is ours. By default the id in status decides. */
  recognises?(remote: R, pass: P): boolean;
  /** Runs until it has succeeded once, after a vanished object was created again. */
  afterReplacement?(subject: Subject<P, R>): Promise<void>;
}

/** The parts of an adapter that write, or that lead to a write. A preview puts its own in their place. */
export type Actions<P extends ManagedPass, R extends Remote, Desired> = Pick<
  Adapter<P, R, Desired>,
  'facets' | 'create' | 'remove' | 'afterReplacement'
>;

/** The parts of an adapter that find a remote object and tell whose it is. */
export type Identity<P extends ManagedPass, R extends Remote> = Pick<
  Adapter<P, R, never>,
  | 'type'
  | 'noun'
  | 'recorded'
  | 'url'
  | 'get'
  | 'find'
  | 'canonicalId'
  | 'lastingIdOf'
  | 'mayStandFor'
  | 'acceptForeign'
  | 'recognises'
>;
