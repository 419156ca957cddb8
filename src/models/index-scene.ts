import type { AabbTree, MeshPrimitives } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import { Box3, Sphere, type BufferGeometry } from 'three';
import type { LoadedScene, LoadOptions } from './loaded-scene.js';
import type { Platform } from './platform.js';

/** Builds a tree for each geometry under `root`, except those that the reader built one for. */
export async function indexScene(
  { root, fileData, built }: LoadedScene,
  platform: Platform,
  { split, signal, onProgress }: LoadOptions,
): Promise<{ index: SceneIndex; buildMilliseconds: number }> {
  const builds: Promise<AabbTree>[] = [];
  let total = 0;
  let done = 0;
  let buildMilliseconds = built?.milliseconds ?? 0;
  const onTimed = (taken: number): void => void (buildMilliseconds += taken);
  const build = async (drawn: MeshPrimitives<3>, geometry: BufferGeometry): Promise<AabbTree> => {
    const primitives = { ...drawn, rounding: fileData.get(geometry)?.rounding };
    total += primitives.count;
    const report = (fraction: number): void =>
      onProgress?.('Building', (done + fraction * primitives.count) / (total || 1));
    const tree =
      built?.trees.get(geometry) ??
      (await platform.buildTree(primitives, { split, signal, onProgress: report, onTimed }));
    done += primitives.count;
    copyBounds(tree, geometry);
    return tree;
  };
  const startBuild: typeof build = (primitives, geometry) => {
    builds.push(build(primitives, geometry));
    return builds[builds.length - 1];
  };
  try {
    const index = await SceneIndex.buildAsync(root, startBuild, { copyIndices: false });
    return { index, buildMilliseconds };
  } catch (error) {
    await Promise.allSettled(builds.map(async (tree) => (await tree).dispose()));
    throw error;
  }
}

/** Saves three.js a pass over the vertices, and replaces bounds that a glTF states wrongly. */
function copyBounds(tree: AabbTree, geometry: BufferGeometry): void {
  const bounds = tree.bounds();
  const canBePosed = geometry.morphAttributes.position || geometry.hasAttribute('skinIndex');
  if (!bounds || canBePosed) return;
  geometry.boundingBox = new Box3().setFromArray([...bounds.min, ...bounds.max]);
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
}
