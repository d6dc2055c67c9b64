import { join } from 'node:path';
import { generatedFiles } from './files';
import { stalePaths } from './sync';

it('finds the committed CRDs, roles and field reference current (if not: npm run generate)', () => {
  expect(stalePaths(join(__dirname, '../../..'), generatedFiles())).toEqual([]);
});
