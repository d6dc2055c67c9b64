import type { Clock } from '@brickyard/clock';
import { doesNotExist, invalidParameter, type Refusal } from '../http';
import type { JsonObject } from '../json';
import {
  type Cloud,
  DEFAULT_QUOTAS,
  DEFAULT_TIMINGS,
  defaultSwitches,
  type Quotas,
  type Switches,
  type Timings,
} from '../options';
import { Chance } from './chance';
import { LaggingMap } from './lagging-map';
import type { Attempt, Cluster, Job, Policy, Run, Scope, TaskScript } from './records';
import { Timeline } from './timeline';

export interface WorldOptions {
  readonly workspaceId?: string;
  readonly cloud?: Cloud;
  readonly timings?: Partial<Timings>;
  readonly switches?: Partial<Switches>;
  readonly quotas?: Partial<Quotas>;
}

/** Everything that a workspace holds. The modules beside this one change it. */
export class World {
  readonly workspaceId: string;
  readonly cloud: Cloud;
  readonly timings: Timings;
  readonly switches: Switches;
  readonly quotas: Quotas;
  readonly timeline: Timeline;
  readonly chance: Chance;

  readonly jobs: LaggingMap<Job>;
  readonly deletedJobs = new Set<string>();
  /** The principals that have no rights on a job, by its id. */
  readonly deniedJobs = new Map<string, Set<string>>();
  jobsCreatedInLastHour = 0;

  readonly runs = new Map<string, Run>();
  readonly activeRuns = new Set<Run>();
  readonly attempts = new Map<string, Attempt>();
  readonly runIdsByToken = new Map<string, string>();
  /** By task key, one script for each attempt; the last one repeats. */
  readonly scripts = new Map<string, readonly TaskScript[]>();

  readonly clusters: LaggingMap<Cluster>;
  readonly expiredClusters = new Set<string>();
  readonly policies = new Map<string, Policy>();
  /** The message of each library that cannot be installed, by a part of its name. */
  readonly failingLibraries = new Map<string, string>();

  /** By name in lower case. */
  readonly scopes: LaggingMap<Scope>;
  readonly unknownPrincipals = new Set<string>();

  readonly newlyKnownFields = new Set<string>();
  readonly addedFields: Record<'job' | 'task' | 'cluster', JsonObject> = { job: {}, task: {}, cluster: {} };

  #serial = 0;

  constructor(clock: Clock, seed: number, options: WorldOptions) {
    this.timeline = new Timeline(clock);
    this.chance = new Chance(seed);
    this.workspaceId = options.workspaceId ?? this.chance.int64().slice(0, 16);
    this.cloud = options.cloud ?? 'aws';
    this.timings = { ...DEFAULT_TIMINGS, ...options.timings };
    this.switches = { ...defaultSwitches(this.cloud), ...options.switches };
    this.quotas = { ...DEFAULT_QUOTAS, ...options.quotas };
    this.jobs = new LaggingMap(this.timeline, () => this.switches.jobListLagMs);
    this.clusters = new LaggingMap(this.timeline, () => this.switches.clusterListLagMs);
    this.scopes = new LaggingMap(this.timeline, () => this.switches.secretListLagMs);
  }

  get now(): number {
    return this.timeline.now;
  }

  /** Orders things by creation, also within one millisecond. */
  nextSerial(): number {
    return ++this.#serial;
  }

  notFound(message: string): Refusal {
    return this.switches.notFoundStatus === 404 ? doesNotExist(message) : invalidParameter(message);
  }
}
