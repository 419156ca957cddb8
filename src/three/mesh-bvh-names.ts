// The functions that users of three-mesh-bvh put on three.js's prototypes, under the same names.

import type { BatchedMesh, BufferGeometry, Intersection, Raycaster } from 'three';
import type { BuildOptions } from '../index.js';
import {
  boundsTreeOf,
  disposeGeometryTrees,
  disposeObjectTrees,
  restTreeOf,
} from './bounds-tree-of.js';
import { BoundsTree } from './bounds-tree.js';
import type { Drawable } from './drawn-attribute.js';
import { isBatched, partsOf } from './scene-part.js';
import { stockRaycast, treeRaycast } from './tree-raycast.js';

/** Other options, such as those of three-mesh-bvh, are ignored. */
export interface BoundsTreeOptions extends BuildOptions {
  [ignored: string]: unknown;
}

interface TreeHolder {
  boundsTree?: BoundsTree | null;
  boundsTrees?: (BoundsTree | null)[] | null;
}

const holderOf = (owner: object): TreeHolder => owner;

function rebuild(bounds: BoundsTree, options: BuildOptions = {}): BoundsTree {
  bounds.dispose();
  bounds.options = options;
  bounds.refit();
  return bounds;
}

/** For `BufferGeometry.prototype`. Builds a tree and sets `boundsTree`; the index is left alone. */
export function computeBoundsTree(this: BufferGeometry, options?: BoundsTreeOptions): BoundsTree {
  disposeGeometryTrees(this);
  return (holderOf(this).boundsTree = rebuild(restTreeOf(this, 'triangles'), options));
}

/** For `BufferGeometry.prototype`. */
export function disposeBoundsTree(this: BufferGeometry): void {
  disposeGeometryTrees(this);
  holderOf(this).boundsTree = null;
}

/** For `BatchedMesh.prototype.computeBoundsTree`. Builds for one geometry, or for all in use. */
export function computeBatchedBoundsTree(
  this: BatchedMesh,
  geometryId = -1,
  options?: BoundsTreeOptions,
): BoundsTree | (BoundsTree | null)[] {
  const trees = (holderOf(this).boundsTrees ??= []);
  const ids = geometryId < 0 ? partsOf(this).map((part) => part.geometryId!) : [geometryId];
  for (const id of new Set(ids)) trees[id] = rebuild(boundsTreeOf(this, id), options);
  return geometryId < 0 ? trees : trees[geometryId]!;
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
 * A `raycast` method for meshes of every kind, lines and points. Until `computeBoundsTree` has been
 * called, it is three.js's own.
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
  const hasTree = isBatched(this)
    ? holderOf(this).boundsTrees?.some((tree) => tree instanceof BoundsTree)
    : holderOf(this.geometry).boundsTree instanceof BoundsTree;
  if (hasTree) treeRaycast.call(this, raycaster, intersects);
  else stockRaycast(this, raycaster, intersects);
}
