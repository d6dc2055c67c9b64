import type { ClusterStatus } from '@brickyard/api';
import type { JsonObject } from '@brickyard/databricks';
import { isMarkPath } from '../lifecycle/tags';
import { type Difference, differences, leftovers } from '../settings/diff';
import { hashOf } from '../settings/hash';

/** How a cluster differs from its spec, sorted by what it takes to mend. */
export interface Comparison {
  /** A resize mends these. */
  readonly size: Difference[];
  /** These need an edit, which restarts a running cluster. */
  readonly settings: Difference[];
  /** So do these, but nobody would want a restart for them. */
  readonly marks: Difference[];
  /** These survived the last write, so another would not help. */
  readonly notKept: Difference[];
}

/** Under autoscale, num_workers is only the present size. */
export function sizeOf({ autoscale, num_workers }: JsonObject): JsonObject {
  if (autoscale !== undefined) return { autoscale };
  return num_workers === undefined ? {} : { num_workers };
}

export function withoutSize({ autoscale, num_workers, ...rest }: JsonObject): JsonObject {
  return rest;
}

export function fingerprintOf({ path, declared = null, actual = null }: Difference): string {
  return hashOf([path, declared, actual]);
}

/** Looks only at declared fields and at those that we last wrote, since whatever else differs is no ground for a restart. */
export function compareCluster(request: JsonObject, actual: JsonObject, applied: ClusterStatus['applied']): Comparison {
  const declared = withoutSize(request);
  const writtenPaths = applied?.paths;
  const size = sizeDifferences(sizeOf(request), sizeOf(actual));
  const others = [
    ...differences(declared, actual).filter(
      ({ path, writeOnly }) => !writeOnly || writtenPaths?.includes(path) === false,
    ),
    ...leftovers(writtenPaths ?? [], declared, actual),
  ];

  const survived = (difference: Difference): boolean => applied?.notKept?.includes(fingerprintOf(difference)) ?? false;
  const mendable = others.filter((difference) => !survived(difference));
  return {
    size: size.filter((difference) => !survived(difference)),
    settings: mendable.filter(({ path }) => !isMarkPath(path)),
    marks: mendable.filter(({ path }) => isMarkPath(path)),
    notKept: [...size, ...others].filter(survived),
  };
}

function sizeDifferences(declared: JsonObject, actual: JsonObject): Difference[] {
  if ('num_workers' in declared && 'autoscale' in actual) {
    return [{ path: 'num_workers', declared: declared.num_workers, actual: actual.autoscale }];
  }
  return differences(declared, actual);
}
