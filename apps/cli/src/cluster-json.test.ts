import { parseExactly } from '@brickyard/databricks';
import { aJob, install } from '@brickyard/test-kit';
import fc from 'fast-check';
import { parseClusterJson } from './cluster-json';
import { doctorCommand } from './doctor/command';
import { statusCommand } from './status/command';
import { plugin } from './testing/plugin';

it('reads any JSON as the exact parser does', () => {
  const withLargeIntegers = fc
    .tuple(fc.jsonValue(), fc.bigInt())
    .map(([value, large]) => `[${JSON.stringify(value)},${large},"\\"${large}"]`)
    .filter((text) => !text.includes('__proto__'));
  fc.assert(
    fc.property(withLargeIntegers, (text) => {
      expect(parseClusterJson(text)).toEqual(parseExactly(text));
    }),
    { seed: 1 },
  );
});

it('shows a namespace in which one object is nested thousands of levels deep', async () => {
  const site = await install();
  const deep = `{"a":${'['.repeat(6000)}${']'.repeat(6000)}}`;
  const body = JSON.stringify(aJob('deep', {}, { extraSettings: '@' })).replace('"@"', deep);
  const path = `/apis/${aJob('').apiVersion}/namespaces/${site.kube.name}/databricksjobs`;
  await site.kube.controlPlane.request('POST', path, { body });
  await site.kube.apply(aJob('plain'));

  const status = await plugin(statusCommand, '-o json', { site });
  const doctor = await plugin(doctorCommand, '-o json', { site });
  await site.close();
  expect(JSON.parse(status.stdout).objects.map(({ name }) => name)).toEqual(['deep', 'plain']);
  expect(JSON.parse(doctor.stdout).findings).not.toEqual([]);
});
