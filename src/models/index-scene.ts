import type { AabbTree, FileRounding, MeshPrimitives } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import { Box3, Sphere, type BufferGeometry, type Group } from 'three';
import type { LoadOptions } from './loaded-scene.js';
import type { Platform } from './platform.js';

/** Builds a tree for each geometry under `root`, except those that `prebuilt` has a tree for. */
export async function indexScene(
  root: Group,
  platform: Platform,
  { split, signal, onProgress }: LoadOptions,
  prebuilt?: Map<BufferGeometry, AabbTree>,
): Promise<{ index: SceneIndex; milliseconds: number }> {
  const builds: Promise<AabbTree>[] = [];
  let total = 0;
  let done = 0;
  let milliseconds = 0;
  const onTimed = (taken: number): void => void (milliseconds += taken);
  const build = async (drawn: MeshPrimitives<3>, geometry: BufferGeometry): Promise<AabbTree> => {
    const primitives = {
      ...drawn,
      rounding: geometry.userData.rounding as FileRounding | undefined,
    };
    total += primitives.count;
    const report = (fraction: number): void =>
      onProgress?.('Building', (done + fraction * primitives.count) / (total || 1));
    const tree =
      prebuilt?.get(geometry) ??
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
    return { index, milliseconds };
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
