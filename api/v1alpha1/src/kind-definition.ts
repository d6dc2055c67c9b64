import type { z } from 'zod';
import type { Resource } from './names';
import type { Rule } from './schema/rules';

export interface PrinterColumn {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'date';
  readonly jsonPath: string;
  /** 1 shows it only with `-o wide`. */
  readonly priority?: 1;
}

export interface KindDefinition extends Resource {
  readonly singular: string;
  readonly shortNames: readonly string[];
  readonly description: string;
  /** No field of it is required, so it defaults to empty. Server-side apply drops a spec that it has emptied. */
  readonly specIsOptional?: true;
  readonly spec: z.ZodType;
  readonly status: z.ZodType;
  /** Rules on the whole object, for what spec alone cannot tell: they see its name and status too. */
  readonly rules: readonly Rule[];
  readonly printerColumns: readonly PrinterColumn[];
}

const readyCondition = '.status.conditions[?(@.type=="Ready")]';

/** Every kind first answers "is it working, and if not, why?". */
export function printerColumns(...own: PrinterColumn[]): PrinterColumn[] {
  return [
    { name: 'Ready', type: 'string', jsonPath: `${readyCondition}.status` },
    { name: 'Reason', type: 'string', jsonPath: `${readyCondition}.reason` },
    ...own,
    { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
    { name: 'Message', type: 'string', jsonPath: `${readyCondition}.message`, priority: 1 },
    { name: 'URL', type: 'string', jsonPath: '.status.url', priority: 1 },
  ];
}

export const idColumn: PrinterColumn = { name: 'ID', type: 'string', jsonPath: '.status.id' };

export const stateColumn: PrinterColumn = { name: 'State', type: 'string', jsonPath: '.status.state' };
