import type { AabbTree, MeshPrimitives } from 'boxwood-bvh';
import type { DecoderUrls, MeshFile } from 'boxwood-bvh/formats';
import type { WorkerBuildOptions, WorkerReadOptions } from 'boxwood-bvh/worker';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { DecoderName } from './decoder-packages.js';
import type { ImageDecoder } from './mesh-file/texture-cache.js';

/**
 * What opening a model needs from its host. The viewer has one for a page, and the command for
 * Node.
 */
export interface Platform {
  /** Reads a file with `readMesh`. A worker builds the parts' trees in the same call. */
  readMesh(
    content: Blob,
    options: Omit<WorkerReadOptions, 'merge'>,
  ): Promise<{ file: MeshFile<Float32Array>; trees?: AabbTree[]; buildMilliseconds?: number }>;
  buildTree(primitives: MeshPrimitives<3>, options: WorkerBuildOptions): Promise<AabbTree>;
  /** Where a decoder's files are. Undefined if its package is known not to be installed. */
  locateDecoder(name: DecoderName): DecoderUrls | undefined;
  /** Makes a new loader, with the decoders that run on this platform. */
  createGltfLoader(): Promise<GLTFLoader>;
  /**
   * Decodes a texture, with its bottom row first. On a platform without this method, readers skip
   * materials and textures.
   */
  decodeImage?: ImageDecoder;
}
