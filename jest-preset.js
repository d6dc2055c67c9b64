import { join } from 'node:path';

export default {
  testMatch: ['**/*.test.ts'],
  testTimeout: 60_000,
  transform: { '\\.[jt]s$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  moduleNameMapper: { '^\\./gen/index\\.js$': join(import.meta.dirname, 'tools/jest/client-node-gen.js') },
  // These ship as ES modules only, and jest loads CommonJS.
  transformIgnorePatterns: [
    '/node_modules/(?!(@kubernetes/client-node|openid-client|oauth4webapi|jose|p-map|@secretlint/[^/]+)/)',
  ],
};
