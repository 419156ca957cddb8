import { AabbTree } from 'boxwood-bvh';
import { readMesh } from 'boxwood-bvh/formats';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { Platform } from '../models/index.js';
import { dracoLoader } from './draco-loader.js';

/** Opens models on the main thread, without their materials and textures. */
export const nodePlatform: Platform = {
  readMesh: async (content, { name, format, onProgress }) => ({
    file: await readMesh(content, {
      name,
      format,
      onProgress: (fraction) => onProgress?.('reading', fraction),
    }),
  }),
  buildTree: (primitives, { onProgress }) =>
    Promise.resolve(AabbTree.build(primitives, { onProgress })),
  async createGltfLoader() {
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    return new GLTFLoader().setDRACOLoader(dracoLoader as unknown as DRACOLoader);
  },
};
