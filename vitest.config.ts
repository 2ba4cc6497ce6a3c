import { defineConfig } from 'vitest/config';

const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build-command.ts',
    maxWorkers: '100%',
    // Tests keep their state in throwaway homes and child processes, so files can share a worker.
    isolate: false,
    projects: [
      {
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{renderer,release}/**'],
          isolate: false,
          ...timeouts,
        },
      },
      {
        test: {
          name: 'browser',
          include: ['test/renderer/**/*.test.ts'],
          globalSetup: 'test/support/build-renderer.ts',
          isolate: false,
          ...timeouts,
        },
      },
      {
        test: {
          name: 'release',
          include: ['test/release/**/*.test.ts'],
          globalSetup: 'test/support/build-renderer.ts',
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
