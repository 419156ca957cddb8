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
import { wrongArgument } from './check-object.js';
import type { Drawable } from './drawn-attribute.js';
import { STRIDES, type DrawMode, type DrawRange } from './geometry-primitives.js';
import { stateOf } from './geometry-state.js';
import { isBatched, partsOf } from './scene-part.js';
import { originalRaycast, treeRaycast } from './tree-raycast.js';

/** Other options, such as those of three-mesh-bvh, are ignored. */
export interface BoundsTreeOptions extends BuildOptions {
  /**
   * How the geometry is drawn, which a geometry does not know by itself. The classes of
   * three-mesh-bvh, such as `PointsBVH`, are understood too.
   * @defaultValue 'triangles'
   */
  type?: DrawMode | { prototype: object };
  /**
   * The indices or vertices that can be hit, until `disposeBoundsTree`.
   * @defaultValue The geometry's `drawRange`
   */
  range?: DrawRange | null;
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

/**
 * A bundler renames three-mesh-bvh's classes, so each is recognised by the `primitiveStride` values
 * along its prototype chain.
 */
const MODES_BY_STRIDES: Record<string, DrawMode | undefined> = {
  '3': 'triangles',
  '2': 'segments',
  '1': 'points',
  '1,2': 'loop',
  '1,1,2': 'strip',
};

function stridesOf(prototype: { primitiveStride?: number } | undefined): number[] {
  const stride = prototype?.primitiveStride;
  return stride ? [stride, ...stridesOf(Object.getPrototypeOf(prototype) as object)] : [];
}

function readMode(type: BoundsTreeOptions['type'] = 'triangles'): DrawMode {
  if (typeof type === 'string' && Object.hasOwn(STRIDES, type)) return type;
  const strides = stridesOf((type as { prototype?: object } | null)?.prototype);
  // A subclass of one of those classes adds its own stride in front.
  const mode = strides.map((_, from) => MODES_BY_STRIDES[strides.slice(from).join()]).find(Boolean);
  if (mode) return mode;
  throw new TypeError("type must be 'triangles', 'segments', 'strip', 'loop' or 'points'");
}

function readRange(range: BoundsTreeOptions['range']): DrawRange | null {
  if (range === undefined || range === null) return null;
  const { start, count } = range;
  if (Number.isInteger(start) && count >= 0) return { start, count };
  throw new TypeError('range must be { start, count }, counted in indices or else in vertices');
}

function checkGeometry(geometry: BufferGeometry): void {
  if (!geometry?.isBufferGeometry)
    throw wrongArgument('to be called on a BufferGeometry', geometry);
}

/** For `BufferGeometry.prototype`. Builds a tree and sets `boundsTree`; the index is left alone. */
export function computeBoundsTree(this: BufferGeometry, options?: BoundsTreeOptions): BoundsTree {
  checkGeometry(this);
  const mode = readMode(options?.type);
  stateOf(this).range = readRange(options?.range);
  disposeGeometryTrees(this);
  return (holderOf(this).boundsTree = rebuild(restTreeOf(this, mode), options));
}

/** For `BufferGeometry.prototype`. */
export function disposeBoundsTree(this: BufferGeometry): void {
  checkGeometry(this);
  stateOf(this).range = null;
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
  else originalRaycast(this, raycaster, intersects);
}
