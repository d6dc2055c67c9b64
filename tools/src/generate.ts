import { fileURLToPath } from 'node:url';
import { generatedFiles } from './generate/files';
import { sync } from './generate/sync';

const changed = sync(fileURLToPath(new URL('../..', import.meta.url)), generatedFiles());
console.log(changed.length === 0 ? 'The generated files are current.' : `Updated:\n  ${changed.join('\n  ')}`);
