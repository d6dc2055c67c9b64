export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason: string;
  message: string;
  lastTransitionTime: string;
  observedGeneration?: number;
}

/** RFC 3339 in whole seconds, as Kubernetes writes times. */
export function timestamp(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Exactly the conditions in `next`. Each keeps its transition time unless its status changed. */
export function setConditions(
  previous: readonly Condition[] | undefined,
  next: readonly Omit<Condition, 'lastTransitionTime'>[],
  nowMs: number,
): Condition[] {
  return next.map((condition) => {
    const unchanged = previous?.find(({ type, status }) => type === condition.type && status === condition.status);
    return { ...condition, lastTransitionTime: unchanged?.lastTransitionTime ?? timestamp(nowMs) };
  });
}
