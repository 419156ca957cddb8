import type { Box, Vec3 } from 'boxwood-bvh';
import { FileError } from 'boxwood-bvh/formats';
import type { SceneIndex } from 'boxwood-bvh/three';
import { indexScene } from './index-scene.js';
import type { LoadedScene, LoadOptions } from './loaded-scene.js';
import type { Platform } from './platform.js';
import { disposerOf } from './scene-resources.js';
import type { ModelSource } from './sources/model-source.js';

/** A model's scene, and the trees over it. */
export interface OpenedModel extends Pick<LoadedScene, 'root' | 'faces' | 'fingerprint'> {
  index: SceneIndex;
  bounds: Box<Vec3>;
  buildMilliseconds: number;
  /** Frees the geometries, materials and textures. The index is disposed separately. */
  disposeScene: () => void;
}

/** Reads a model with the reader of its format, and builds its trees. */
export async function openModel(
  source: ModelSource,
  platform: Platform,
  options: LoadOptions = {},
): Promise<OpenedModel> {
  options.signal?.throwIfAborted();
  options.onProgress?.('Reading', 0);
  const { built, explainError, ...scene } = await source.format.read(source, platform, options);
  scene.root.name = source.file.name;
  const disposeScene = disposerOf(scene.root);
  try {
    const { index, milliseconds } = await indexScene(scene.root, platform, options, built?.trees);
    const bounds = index.tree.bounds();
    const buildMilliseconds = built?.milliseconds ?? milliseconds;
    if (bounds) return { ...scene, index, bounds, buildMilliseconds, disposeScene };
    index.dispose();
    throw new FileError(source.file.name, 'no geometry found');
  } catch (error) {
    disposeScene();
    options.signal?.throwIfAborted();
    throw explainError ? await explainError(error) : error;
  }
}
