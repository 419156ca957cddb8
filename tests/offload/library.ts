import { join } from 'node:path';
import { build } from 'vite';

/** Bundles `boxwood-bvh/worker` and the core into `folder`, for scripts that Node runs as they are. */
export async function bundleLibrary(folder) {
  const entry = join(import.meta.dirname, 'library-entry.ts');
  const lib = { entry, formats: ['es' as const], fileName: () => 'library.mjs' };
  const rolldownOptions = { output: { codeSplitting: false } };
  await build({ logLevel: 'error', build: { lib, outDir: folder, rolldownOptions } });
}
