import { SWITCH_VALUES } from '@brickyard/fake-databricks';

/** With the slowest request, a listing still shows a create within the two minutes that the manager waits for it. */
const LAGS = [2000, 45_000];

/** For each switch of the fake, the values besides its default. */
export const OTHER_SWITCHES: Record<string, unknown[]> = {
  ...Object.fromEntries(
    Object.entries(SWITCH_VALUES).map(([name, values]) => [name, name.endsWith('LagMs') ? LAGS : values.slice(1)]),
  ),
  // A history has few clusters, and their listing should still have several pages.
  clusterPageCap: [1],
  warehousePageCap: [1],
};
