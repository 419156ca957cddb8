import { AabbTree } from 'boxwood-bvh';
import { readMesh } from 'boxwood-bvh/formats';
import { TreeWorker } from 'boxwood-bvh/worker';
import { pathToFileURL } from 'node:url';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { Platform } from '../models/index.js';
import { dracoLoader } from './draco-loader.js';
import { installedFile } from './installed-file.js';

const NODE_SCRIPTS = {
  'occt-import-js': 'occt-import-js/dist/occt-import-js.js',
  'laz-perf': 'laz-perf/lib/node/laz-perf.js',
};

/** Opens models without their materials and textures. */
export const nodePlatform: Platform = {
  async readMesh(content, options) {
    // Open CASCADE cannot pause, and reports no progress.
    if (options.format === 'step' || options.format === 'iges') {
      const worker = new TreeWorker();
      return worker.read(content, options).finally(() => worker.dispose());
    }
    const onProgress = (fraction: number): void => options.onProgress?.('reading', fraction);
    return { file: await readMesh(content, { ...options, onProgress }) };
  },
  locateDecoder(name) {
    const path = installedFile(NODE_SCRIPTS[name]);
    return path === undefined ? undefined : { script: pathToFileURL(path).href };
  },
  buildTree: (primitives, { onProgress }) =>
    Promise.resolve(AabbTree.build(primitives, { onProgress })),
  async createGltfLoader() {
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    return new GLTFLoader().setDRACOLoader(dracoLoader as unknown as DRACOLoader);
  },
};
