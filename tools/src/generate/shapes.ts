import { type KindDefinition, toCustomResourceDefinition } from '@brickyard/api';

/** The part of a CRD's schema that the reference shows. */
export interface Schema {
  description?: string;
  type?: string;
  enum?: string[];
  default?: unknown;
  maxItems?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema;
  'x-kubernetes-list-map-keys'?: string[];
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-validations'?: { message: string; fieldPath?: string }[];
}

/** An object with named fields, at the one place where it is described. */
export interface Shape {
  readonly kind: KindDefinition;
  readonly path: string;
  readonly schema: Schema;
  /** A shape that has most of the same fields, so that only the differences need a description. */
  readonly base: Shape | undefined;
}

/** With fewer fields in common, following a link is more work than reading them again. */
const FEWEST_SHARED_FIELDS = 12;

export function schemaOf(kind: KindDefinition): Schema {
  const crd = toCustomResourceDefinition(kind) as { spec: { versions: [{ schema: { openAPIV3Schema: Schema } }] } };
  return crd.spec.versions[0].schema.openAPIV3Schema;
}

export const fieldsOf = (schema: Schema): [string, Schema][] => Object.entries(schema.properties ?? {});

/** Equal for two objects that differ only in what their parents say of them. */
export function identityOf({ description, ...rest }: Schema): string {
  return JSON.stringify(rest);
}

export function sharesField(a: Schema, b: Schema, name: string): boolean {
  const [first, second] = [a, b].map(({ properties, required = [] }) =>
    JSON.stringify([properties?.[name], required.includes(name)]),
  );
  return first === second;
}

function closestTo(schema: Schema, shapes: readonly Shape[]): Shape | undefined {
  return shapes
    .filter(({ base }) => base === undefined)
    .map((shape) => ({ shape, shared: fieldsOf(schema).filter(([name]) => sharesField(schema, shape.schema, name)) }))
    .filter(({ shared }) => shared.length >= FEWEST_SHARED_FIELDS)
    .sort((a, b) => b.shared.length - a.shared.length)[0]?.shape;
}

/** Breadth first, so that a shape is described where its path is shortest. Each kind keeps its spec and status. */
export function shapesOf(kinds: readonly KindDefinition[]): Shape[] {
  const queue = kinds.flatMap((kind) =>
    fieldsOf(schemaOf(kind)).map(([path, schema]) => ({ kind, path, schema, depth: 0 })),
  );
  const shapes: Shape[] = [];
  const seen = new Set<string>();
  for (const { kind, path, schema, depth } of queue) {
    if (fieldsOf(schema).length === 0 || (depth > 0 && seen.has(identityOf(schema)))) continue;
    seen.add(identityOf(schema));
    shapes.push({ kind, path, schema, base: depth > 1 ? closestTo(schema, shapes) : undefined });
    for (const [name, field] of fieldsOf(schema)) {
      const step = field.items ? `${name}[]` : name;
      queue.push({ kind, path: `${path}.${step}`, schema: field.items ?? field, depth: depth + 1 });
    }
  }
  return shapes;
}
