import { kinds } from '@brickyard/api';
import { referenceFiles } from './reference';
import { fieldsOf, type Schema, schemaOf } from './shapes';

const files = referenceFiles(kinds);
const pages = Object.values(files).join('');

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading: string) => heading.toLowerCase().replace(/[^\w -]/g, '');

/** The rows of a section as a reader finds them, by field name. */
function rowsAt(address: string): Map<string, { text: string; link: string | undefined }> {
  const [page, anchor] = address.split('#');
  const sections = files[`docs/reference/${page}`]!.split('\n## ').filter(
    (text) => anchorOf(text.split('\n')[0]!) === anchor,
  );
  if (sections.length !== 1) throw new Error(`${address} leads to ${sections.length} sections`);
  const linkIn = (text: string) => /\]\((\S*#\w+)\)/.exec(text)?.[1]?.replace(/^#/, `${page}#`);

  const likeness = /^The fields of .*/m.exec(sections[0]!)?.[0];
  const rows = likeness ? rowsAt(linkIn(likeness)!) : new Map();
  for (const [, name] of likeness?.split('without')[1]?.matchAll(/`(\w+)`/g) ?? []) rows.delete(name);
  for (const [text, name] of sections[0]!.matchAll(/^\| `(\w+)`.*/gm)) rows.set(name, { text, link: linkIn(text) });
  return rows;
}

function misdescribed(schema: Schema, address: string, path: string): string[] {
  const rows = rowsAt(address);
  const invented = [...rows.keys()].filter((name) => !schema.properties![name]).map((name) => `${path}.${name}`);
  const wrong = fieldsOf(schema).flatMap(([name, field]) => {
    const row = rows.get(name);
    const isRight =
      row?.text.replace(/\\(.)/g, '$1').includes(field.description!) &&
      row.text.includes('(required)') === (schema.required ?? []).includes(name);
    if (!isRight) return [`${path}.${name}`];
    const inner = field.items ?? field;
    return fieldsOf(inner).length === 0 ? [] : misdescribed(inner, row!.link!, `${path}.${name}`);
  });
  return [...invented, ...wrong];
}

it.each(kinds)('leads from the page of $kind to each of its fields, and to no other', (kind) => {
  const { properties } = schemaOf(kind);
  const page = `${kind.kind.toLowerCase()}.md`;

  expect(['spec', 'status'].flatMap((part) => misdescribed(properties![part]!, `${page}#${part}`, part))).toEqual([]);
});

it.each(['ebs_volume_iops', 'spark_version', 'max_retries', 'lastTransitionTime'])(
  'describes %s once, wherever it repeats',
  (field) => {
    expect(pages.split(`| \`${field}\``)).toHaveLength(2);
  },
);

it('keeps what looks like Markdown in a description as text', () => {
  expect(pages).toContain(String.raw`0 0 3 \* \* ?`);
  expect(pages).toContain(String.raw`tasks\[\*].timeout_seconds`);
});
