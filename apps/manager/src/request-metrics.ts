import type { RequestRecord } from '@brickyard/databricks';
import type { Registry } from '@brickyard/runtime';
import { Histogram } from 'prom-client';

/** The name and labels are those of the Azure Databricks Operator, so that its dashboards keep working. */
export function requestMetrics(registry: Registry): (record: RequestRecord) => void {
  const durations = new Histogram({
    name: 'databricks_request_duration_seconds',
    help: 'Duration of requests to Databricks',
    labelNames: ['object_type', 'action', 'outcome'],
    buckets: [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
    registers: [registry],
  });
  return ({ objectType, action, outcome, seconds }) =>
    durations.observe({ object_type: objectType, action, outcome }, seconds);
}
