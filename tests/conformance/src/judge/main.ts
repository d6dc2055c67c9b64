import { AssertionError } from 'node:assert';
import { readdirSync } from 'node:fs';
import { endpointPaths } from '@brickyard/databricks';
import type { EndpointCase } from './case';
import { AUTH_TYPES, differencesOf, hear } from './hearing';
import { type Sdk, SDK_VERSION, startSdk } from './sdk';

async function loadCases(): Promise<EndpointCase[]> {
  const folder = new URL('endpoints/', import.meta.url);
  const modules = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
  return modules.map((module) => module.default);
}

async function judge(sdk: Sdk, cases: EndpointCase[]): Promise<boolean> {
  const failures: string[] = [];
  const differences = new Set<string>();
  const agreedPaths = new Set<string>();
  let hearings = 0;
  for (const endpoint of cases) {
    for (const [name, scene] of Object.entries(endpoint.scenes)) {
      for (const { what, why } of differencesOf(scene)) differences.add(`- ${what}: ${why}.`);
      for (const auth of scene.auth ? [scene.auth] : AUTH_TYPES) {
        hearings++;
        await hear(sdk, endpoint, scene, auth).catch((error) => {
          const failure = `FAILED ${endpoint.route}, ${name} (${auth})\n${error.message}`;
          if (!(error instanceof AssertionError)) throw new Error(failure, { cause: error });
          failures.push(failure);
        });
      }
      if (!scene.fails) agreedPaths.add(endpoint.route.replace(/^\w+ /, ''));
    }
  }
  for (const path of endpointPaths().filter((other) => !agreedPaths.has(other))) {
    failures.push(`FAILED ${path} has no successful scene in tests/conformance/src/judge/endpoints`);
  }
  console.log(['Where our client differs from the SDK on purpose:', ...differences, '', ...failures].join('\n'));
  console.log(
    `databricks-sdk ${SDK_VERSION}: ${cases.length} endpoints, ${hearings} comparisons, ${failures.length} failed`,
  );
  return failures.length === 0;
}

try {
  const cases = await loadCases();
  const sdk = await startSdk(process.env);
  process.exitCode = (await judge(sdk, cases).finally(() => sdk.stop())) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
