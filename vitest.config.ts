import { defineConfig, mergeConfig } from 'vitest/config';
import viteConfig from './vite.config.js';

export default defineConfig((environment) =>
  mergeConfig(viteConfig(environment), {
    test: {
      tags: [{ name: 'slow', description: 'Left out of test:quick', timeout: 180_000 }],
      projects: [
        {
          extends: true,
          test: {
            name: 'node',
            include: ['tests/**/*.test.ts'],
            exclude: ['tests/browser/**'],
            testTimeout: 60_000,
          },
        },
        {
          extends: true,
          test: {
            name: 'browser',
            include: ['tests/browser/**/*.test.ts'],
            globalSetup: 'tests/support/browser-setup.ts',
            // Software rendering uses every core, so these run alone, after the rest.
            fileParallelism: false,
            sequence: { groupOrder: 1 },
            testTimeout: 180_000,
            hookTimeout: 180_000,
            expect: { poll: { timeout: 60_000 } },
          },
        },
      ],
    },
  }),
);
