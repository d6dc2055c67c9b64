import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { printable, shellQuote } from './terminal';

it('quotes any text so that a shell reads it back unchanged', () => {
  const unit = fc.constantFrom(...' \'"\\$`*~;&#!\n(a/é');
  const words = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 300 });

  const output = execFileSync('/bin/sh', ['-c', `printf '%s\\0' ${words.map(shellQuote).join(' ')}`]);

  expect(String(output).split('\0')).toEqual([...words, '']);
});

it('keeps line breaks and escape codes out of a message', () => {
  expect(printable('bad\r\nname\u001b[2J\u009b0m é')).toBe('bad name [2J 0m é');
});
