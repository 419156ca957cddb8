import { fileURLToPath } from 'node:url';
import { defineConfig, type UserConfig } from 'vite';
import { embedWorkers } from './scripts/embed-workers.js';
import { serveDecoders } from './scripts/serve-decoders.js';

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The source of each entry point in the exports map, by the name of its bundle. */
const entryPoints = {
  index: fromRoot('src/index.ts'),
  analysis: fromRoot('src/analysis/index.ts'),
  worker: fromRoot('src/offload/index.ts'),
  formats: fromRoot('src/formats/index.ts'),
  three: fromRoot('src/three/index.ts'),
  webgl: fromRoot('src/webgl/index.ts'),
  webgpu: fromRoot('src/webgpu/index.ts'),
  plan: fromRoot('src/plan/index.ts'),
};

/** Whatever is bundled keeps its licence beside it. */
const license = { fileName: 'licenses.md' };

/** The core's code compresses best in one piece, and apart from the kernel's text. */
const CORE_CHUNKS = [
  { name: 'kernel', test: /src.kernel.compiled/ },
  { name: 'core', test: /src.index\.ts$/ },
];

/** One build, so that all entry points share one kernel. Nothing but three.js is imported by name. */
const library: UserConfig['build'] = {
  license,
  lib: { entry: entryPoints, formats: ['es'] },
  sourcemap: true,
  rolldownOptions: {
    external: [/^three($|\/)/],
    // Library mode keeps white space, which a page with an import map would have to download.
    output: {
      chunkFileNames: 'chunks/[name]-[hash].js',
      minify: true,
      codeSplitting: { groups: CORE_CHUNKS },
    },
  },
};

/** With its own three.js, for glTF, so that it runs where that is not installed. */
const command: UserConfig = {
  ssr: { noExternal: true, external: ['draco3dgltf'] },
  build: { license, ssr: fromRoot('src/cli/boxwood.ts'), outDir: 'dist/cli', minify: true },
};

const viewer: UserConfig['build'] = {
  license,
  outDir: 'dist/viewer',
  chunkSizeWarningLimit: 1200,
  rolldownOptions: {
    output: {
      // The page shows a sample's file name, so that gets no hash.
      assetFileNames: ({ names }) =>
        names[0]?.endsWith('.glb') ? 'assets/[name].glb' : 'assets/[name]-[hash][extname]',
    },
  },
};

/** The viewer and the tests import the library by its public names. */
const sourceAliases = Object.entries(entryPoints).map(([name, replacement]) => ({
  find: new RegExp(name === 'index' ? '^boxwood-bvh$' : `^boxwood-bvh/${name}$`),
  replacement,
}));

export default defineConfig(({ mode }) => ({
  base: './',
  publicDir: false,
  plugins: [embedWorkers(), mode !== 'library' && mode !== 'command' && serveDecoders()],
  resolve: { alias: mode === 'built' ? [] : sourceAliases },
  // Every dependency that the page imports is an ES module. Pre-bundling would only reload the page
  // when one is imported on demand.
  optimizeDeps: { noDiscovery: true },
  worker: { format: 'es' },
  build: mode === 'library' ? library : viewer,
  ...(mode === 'command' && command),
}));
