import { Mesh, SkinnedMesh, type Object3D } from 'three';
import type { BuildOptions } from '../index.js';
import { TreeWorker, type TreeSettings } from '../offload/index.js';
import type { BoundsTree } from './bounds-tree.js';
import { disposeObjectTrees, treesInUse } from './bounds-tree-of.js';
import { POSES_ALL_ATTRIBUTES, type Drawable } from './drawn-attribute.js';
import { acceleratedRaycast } from './mesh-bvh-names.js';
import { listDrawables } from './scene-part.js';
import { ORIGINAL_RAYCASTS, treeRaycast, type Raycast } from './tree-raycast.js';

export interface AccelerateAsyncOptions extends TreeSettings {
  /** @defaultValue One that is started for this call, and ended after it. */
  worker?: Pick<TreeWorker, 'build'>;
  /** Cancels the call, which then rejects and leaves every `raycast` as it was. */
  signal?: AbortSignal;
  /** Receives the share of the trees that is built. */
  onProgress?: (fraction: number) => void;
}

/**
 * Whether a mesh overrides the method through which three.js reads its vertices, as one does that
 * repeats its vertex shader for picking. A tree cannot tell when such vertices move.
 */
function computesOwnVertices(object: Drawable): boolean {
  const { prototype } = 'isSkinnedMesh' in object ? SkinnedMesh : Mesh;
  const name = POSES_ALL_ATTRIBUTES ? 'getVertexAttribute' : 'getVertexPosition';
  return 'isMesh' in object && object[name] !== prototype[name];
}

/**
 * False for an object with a custom `raycast`, such as a `Line2` or one that opts out of picking.
 */
export function isPickedByGeometry(object: Drawable): boolean {
  if (computesOwnVertices(object)) return false;
  if ('isGLBufferAttribute' in (object.geometry.attributes.position ?? {})) return false;
  const method: Raycast = Reflect.get(object, 'raycast');
  if (method === treeRaycast || method === acceleratedRaycast) return true;
  return ORIGINAL_RAYCASTS.some(
    ({ prototype, raycast }) => method === raycast || method === prototype.raycast,
  );
}

/** The objects under `root` that the adapter can answer for. */
export const listPickable = (root: Object3D): Drawable[] =>
  listDrawables(root).filter(isPickedByGeometry);

const treesOf = (objects: Drawable[]): BoundsTree[] => [...new Set(objects.flatMap(treesInUse))];

/**
 * Makes `Raycaster` fast for an object and all that is under it, with the same intersections as
 * before. Call it again after adding objects: trees that exist are kept. Throws, changing no
 * `raycast`, if a vertex in use is not finite.
 *
 * @example
 * accelerateRaycasts(scene);
 * raycaster.firstHitOnly = true;
 * const [hit] = raycaster.intersectObject(scene);
 */
export function accelerateRaycasts<Root extends Object3D>(
  root: Root,
  options: Omit<BuildOptions, 'onProgress'> = {},
): Root {
  const objects = listPickable(root);
  for (const bounds of treesOf(objects)) {
    bounds.options = options;
    // Reading the property builds the tree.
    void bounds.tree;
  }
  for (const object of objects) object.raycast = treeRaycast;
  return root;
}

/** {@link accelerateRaycasts} with the builds in a worker. Until it is done, three.js answers. */
export async function accelerateRaycastsAsync<Root extends Object3D>(
  root: Root,
  { worker, signal, onProgress, ...settings }: AccelerateAsyncOptions = {},
): Promise<Root> {
  const objects = listPickable(root);
  const trees = treesOf(objects);
  // A TreeWorker starts its thread only at its first build, so an unused one costs nothing.
  const ownWorker = new TreeWorker();
  try {
    for (const [done, bounds] of trees.entries()) {
      const report = (fraction: number): void => onProgress?.((done + fraction) / trees.length);
      bounds.options = settings;
      await bounds.buildWith((primitives) =>
        (worker ?? ownWorker).build(primitives, { ...settings, signal, onProgress: report }),
      );
    }
  } finally {
    ownWorker.dispose();
  }
  signal?.throwIfAborted();
  for (const object of objects.filter(isPickedByGeometry)) object.raycast = treeRaycast;
  onProgress?.(1);
  return root;
}

/** Refits every tree under `root` now, and not at the next ray. See {@link BoundsTree.refit}. */
export function refitRaycasts(root: Object3D): void {
  for (const bounds of treesOf(listPickable(root))) bounds.refit();
}

/** Undoes {@link accelerateRaycasts}, and frees the trees now rather than at garbage collection. */
export function restoreRaycasts(root: Object3D): void {
  for (const object of listPickable(root)) {
    if (object.raycast === treeRaycast) Reflect.deleteProperty(object, 'raycast');
    disposeObjectTrees(object);
  }
}
