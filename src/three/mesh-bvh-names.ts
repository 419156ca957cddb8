// The functions that users of three-mesh-bvh put on three.js's prototypes, under the same names.

import type { BatchedMesh, BufferGeometry, Intersection, Raycaster } from 'three';
import { BatchReader } from './batch-reader.js';
import {
  disposeObjectTrees,
  forgetGeometryTrees,
  setBatchTree,
  setRestTree,
} from './bounds-tree-of.js';
import { checkGeometry } from './check-object.js';
import type { Drawable } from './drawn-attribute.js';
import { MeshBVH, READER } from './mesh-bvh/mesh-bvh.js';
import type { BoundsTreeOptions } from './mesh-bvh/options.js';
import { isBatched, isInstanced, partsOf } from './scene-part.js';
import { originalRaycast, treeRaycast } from './tree-raycast.js';

interface TreeHolder {
  boundsTree?: MeshBVH | null;
  boundsTrees?: (MeshBVH | null)[] | null;
}

const holderOf = (owner: object): TreeHolder => owner;

const AS_METHOD = 'to be called on a BufferGeometry';

/** For `BufferGeometry.prototype`. Builds a tree and sets `boundsTree`; the index is left alone. */
export function computeBoundsTree(this: BufferGeometry, options?: BoundsTreeOptions): MeshBVH {
  checkGeometry(this, AS_METHOD);
  const type = options?.type as typeof MeshBVH | undefined;
  const Tree = type?.prototype instanceof MeshBVH ? type : MeshBVH;
  const bvh = new Tree(this, { setBoundingBox: false, ...options });
  forgetGeometryTrees(this);
  setRestTree(bvh, bvh.limits.range);
  return (holderOf(this).boundsTree = bvh);
}

/** For `BufferGeometry.prototype`. */
export function disposeBoundsTree(this: BufferGeometry): void {
  checkGeometry(this, AS_METHOD);
  const holder = holderOf(this);
  if (holder.boundsTree instanceof MeshBVH) holder.boundsTree.dispose();
  forgetGeometryTrees(this);
  holder.boundsTree = null;
}

/** For `BatchedMesh.prototype.computeBoundsTree`. Builds for one geometry, or for all in use. */
export function computeBatchedBoundsTree(
  this: BatchedMesh,
  geometryId = -1,
  options?: BoundsTreeOptions,
): MeshBVH | MeshBVH[] {
  const trees = (holderOf(this).boundsTrees ??= []);
  const ids = geometryId < 0 ? partsOf(this).map((part) => part.geometryId!) : [geometryId];
  for (const id of new Set(ids)) {
    const settings = { ...options, setBoundingBox: false, [READER]: new BatchReader(this, id) };
    setBatchTree(this, id, (trees[id] = new MeshBVH(this.geometry, settings)));
  }
  return geometryId < 0 ? (trees as MeshBVH[]) : trees[geometryId]!;
}

/** For `BatchedMesh.prototype.disposeBoundsTree`. Frees one geometry's tree, or all. */
export function disposeBatchedBoundsTree(this: BatchedMesh, geometryId = -1): void {
  const trees = holderOf(this).boundsTrees ?? [];
  if (geometryId < 0) {
    disposeObjectTrees(this);
    trees.fill(null);
  } else if (trees[geometryId]) {
    trees[geometryId].dispose();
    trees[geometryId] = null;
  }
}

/**
 * A `raycast` method for meshes of every kind, lines and points. Until the geometry has a
 * `boundsTree`, it is three.js's own.
 *
 * @example
 * BufferGeometry.prototype.computeBoundsTree = computeBoundsTree;
 * Mesh.prototype.raycast = acceleratedRaycast;
 * mesh.geometry.computeBoundsTree();
 */
export function acceleratedRaycast(
  this: Drawable,
  raycaster: Raycaster,
  intersects: Intersection[],
): void {
  const { boundsTree, boundsTrees } = holderOf(isBatched(this) ? this : this.geometry);
  // It may have been made by `new MeshBVH` or `deserialize`, and assigned.
  if (boundsTree instanceof MeshBVH && boundsTree.geometry === this.geometry) {
    setRestTree(boundsTree, boundsTree.limits.range);
  }
  // The tree of another geometry stands in for this one's, as a simpler shape for picking does.
  if (
    boundsTree instanceof MeshBVH &&
    boundsTree.geometry !== this.geometry &&
    this.type === 'Mesh' &&
    !isInstanced(this) &&
    !isBatched(this)
  ) {
    boundsTree.raycastObject3D(this, raycaster, intersects);
    return;
  }
  // For a tree of three-mesh-bvh, such as a brush of three-bvh-csg has, ours is built at the first ray.
  if (boundsTree ?? boundsTrees?.some(Boolean)) treeRaycast.call(this, raycaster, intersects);
  else originalRaycast(this, raycaster, intersects);
}
