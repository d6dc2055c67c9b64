import { AssertionError } from 'node:assert';
import { readdirSync } from 'node:fs';
import { endpointNames } from '@brickyard/databricks';
import type { EndpointCase } from './case';
import { differencesOf, hear } from './hearing';
import { type Sdk, SDK_VERSION, startSdk } from './sdk';

async function loadCases(): Promise<EndpointCase[]> {
  const folder = new URL('endpoints/', import.meta.url);
  const modules = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
  return modules.flatMap((module) => module.default);
}

async function judge(sdk: Sdk, cases: EndpointCase[]): Promise<boolean> {
  const failures: string[] = [];
  const differences = new Set<string>();
  const judged = new Set<string>();
  let hearings = 0;
  for (const endpoint of cases) {
    for (const [name, scene] of Object.entries(endpoint.scenes)) {
      for (const auth of scene.auth ? [scene.auth] : (['pat', 'oauth-m2m'] as const)) {
        for (const { what, why } of differencesOf(scene, auth)) differences.add(`- ${what}: ${why}.`);
        hearings++;
        const agreed = await hear(sdk, endpoint, scene, auth).catch((error) => {
          const failure = `FAILED ${endpoint.route}, ${name} (${auth})\n${error.message}`;
          if (!(error instanceof AssertionError)) throw new Error(failure, { cause: error });
          failures.push(failure);
        });
        for (const each of agreed ?? []) judged.add(each);
      }
    }
  }
  // Each name is struck off once, so a second endpoint cannot pass under the name of the first.
  for (const name of endpointNames().filter((other) => !judged.delete(other))) {
    failures.push(`FAILED ${name} has no successful scene in tests/conformance/src/judge/endpoints`);
  }
  console.log(['Where our client differs from the SDK on purpose:', ...differences, '', ...failures].join('\n'));
  console.log(
    `databricks-sdk ${SDK_VERSION}: ${endpointNames().length} endpoints, ${hearings} comparisons, ${failures.length} failed`,
  );
  return failures.length === 0;
}

try {
  const cases = await loadCases();
  const sdk = await startSdk();
  process.exitCode = (await judge(sdk, cases).finally(() => sdk.stop())) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
