import type { Handler } from './call';
import { clusterRoutes } from './clusters';
import { jobRoutes } from './jobs';
import { libraryRoutes } from './libraries';
import { type OpenHandler, openRoutes } from './oidc';
import { runRoutes } from './runs';
import { scimRoutes } from './scim';
import { secretRoutes } from './secrets';

const apiRoutes = { ...scimRoutes, ...jobRoutes, ...runRoutes, ...clusterRoutes, ...libraryRoutes, ...secretRoutes };

export type Route = keyof typeof apiRoutes | keyof typeof openRoutes;

/** One route, several, or `*` for all. */
export type Routes = Route | readonly Route[] | '*';

export const API_HANDLERS: ReadonlyMap<string, Handler> = new Map(Object.entries(apiRoutes));
export const OPEN_HANDLERS: ReadonlyMap<string, OpenHandler> = new Map(Object.entries(openRoutes));

/** Throws on a misspelt route, which would let a test pass without checking anything. */
export function routeMatcher(routes: Routes): (route: string) => boolean {
  if (routes === '*') return () => true;
  const wanted: readonly string[] = [routes].flat();
  const unknown = wanted.find((route) => !API_HANDLERS.has(route) && !OPEN_HANDLERS.has(route));
  if (unknown !== undefined) throw new Error(`The fake workspace has no route '${unknown}'`);
  return (route) => wanted.includes(route);
}
