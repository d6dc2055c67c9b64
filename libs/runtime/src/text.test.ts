import fc from 'fast-check';
import { oneLine } from './text';

it('keeps text within its limit, in whole characters and without control characters', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '\u001b', '\u009b', 'é', '🧱') });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 12 }), (given, limit) => {
      expect(oneLine(given, limit).length).toBeLessThanOrEqual(limit);
      expect(oneLine(given, limit)).not.toMatch(/[\p{Control}\p{Surrogate}]/u);
    }),
    { seed: 1 },
  );
  expect(oneLine('two\r\nlines', 20)).toBe('two lines');
  expect(oneLine('ab🧱cd', 4)).toBe('ab…');
});
