import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** A suite under `tests/` that drives real processes, and so needs patience. */
function suite(name: string): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: [`tests/${name}/**/*.test.ts`],
      testTimeout: 120_000,
      hookTimeout: 300_000,
      expect: { poll: { timeout: 30_000, interval: 50 } },
      globalSetup: 'tests/support/install-temporal.ts',
    },
  };
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['**/*.test.{ts,tsx}'],
          exclude: ['tests/**', '**/node_modules/**', '.cache/**'],
          testTimeout: 60_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 15_000, interval: 20 } },
        },
      },
      ...['e2e', 'browser', 'clients', 'faults', 'hermes', 'install', 'model', 'postgres'].map(suite),
    ],
  },
});
