import { stringify } from 'yaml';

/** File contents by path from the project's root. */
export type GeneratedFiles = Readonly<Record<string, string>>;

export function toManifest(object: object): string {
  // kubectl reads YAML 1.1, where more words than true and false are booleans.
  const yaml = stringify(object, { aliasDuplicateObjects: false, lineWidth: 0, version: '1.1' });
  return `# Written by \`npm run generate\`. Do not edit.\n${yaml}`;
}
