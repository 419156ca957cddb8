import { defineConfig, mergeConfig, type TestProjectConfiguration } from 'vitest/config';
import viteConfig from './vite.config.js';

/** The adapter's tests again, with `three` standing for an older release. The others use the newest. */
const olderThree = (name: string): TestProjectConfiguration => ({
  extends: true,
  resolve: { alias: [{ find: /^three(?=$|\/)/, replacement: name }] },
  test: {
    name,
    include: ['tests/three/*.test.ts'],
    // These use packages that need a newer release, or a feature of one.
    exclude: ['tests/three/{csg,react}.test.ts'],
    // Their own imports of three.js must go through the alias too.
    server: { deps: { inline: ['three-mesh-bvh', /examples\/jsm/] } },
    testTimeout: 60_000,
  },
});

export default defineConfig((environment) =>
  mergeConfig(viteConfig(environment), {
    test: {
      tags: [{ name: 'slow', description: 'Has a longer time limit', timeout: 180_000 }],
      // The default leaves one core idle, which is half of a small machine.
      maxWorkers: '100%',
      projects: [
        {
          extends: true,
          test: {
            name: 'node',
            include: ['tests/**/*.test.ts'],
            exclude: ['tests/browser/**'],
            // Vitest empties style sheets, but a report holds its own as text.
            css: { include: [/\?raw$/] },
            // A test replaces the first one's import of three-mesh-bvh, and Node cannot load the second.
            server: { deps: { inline: ['three-bvh-csg', '@react-three/fiber'] } },
            testTimeout: 60_000,
          },
        },
        olderThree('three-r159'),
        olderThree('three-middle'),
        {
          extends: true,
          test: {
            name: 'browser',
            include: ['tests/browser/**/*.test.ts'],
            globalSetup: 'tests/support/browser-setup.ts',
            // Software rendering keeps several cores busy, so only two browsers run at once.
            maxWorkers: 2,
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
