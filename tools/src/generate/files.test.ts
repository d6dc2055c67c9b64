import { join } from 'node:path';
import { generatedFiles } from './files';
import { stalePaths } from './sync';

it('finds the committed CRDs and roles current (if not: npm run generate)', () => {
  expect(stalePaths(join(__dirname, '../../..'), generatedFiles())).toEqual([]);
});
