import type { VirtualClock } from '@brickyard/clock';
import type { Databricks, ErrorKind } from '@brickyard/databricks';
import type { FakeWorkspace, Route } from '@brickyard/fake-databricks';
import type { AuthType } from './sign-in';

export interface Sent {
  route: string;
  target: string | undefined;
  query: object;
  body: unknown;
  authorization: string | undefined;
}

/** A way in which our client means to differ from the SDK. One that no longer applies fails its scene. */
export interface Difference {
  what: string;
  why: string;
  /** Turns what the SDK sends into what we send. */
  rewrite(requests: Sent[]): Sent[];
}

/** One operation, done by the SDK and by our client, each on its own copy of one workspace. */
export interface Scene {
  /** Default: a token and OAuth, in turn. */
  auth?: AuthType;
  wrongCredential?: true;
  /** Prepares the workspace. What it gives is passed to the functions below. */
  given?(workspace: FakeWorkspace, clock: VirtualClock): unknown;
  /** A method of `WorkspaceClient` and its keyword arguments, with int64 values as bigints and streams as base64. */
  sdk(given: any): [method: string, args?: object];
  client(api: Databricks, given: any): Promise<unknown>;
  /** The SDK's exception, and our kind of error; `absorbed` where we take that for a result. */
  fails?: [sdk: string, client: ErrorKind | 'absorbed'];
  /** What the SDK's result says, as part of our client's result. */
  means?(theirs: any, given: any): unknown;
  differences?: Difference[];
}

/** Each file in `endpoints` exports a list of them. */
export interface EndpointCase {
  route: Route;
  /** The SDK's class for the reply, such as `jobs.Job`. Without one, the reply must be empty or a file's bytes. */
  model?: string;
  /** Fields that recordings of a real workspace show, and that the SDK's model lacks. */
  undocumented?: string[];
  scenes: Record<string, Scene>;
}
