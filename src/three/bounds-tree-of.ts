import {
  Line,
  LineLoop,
  LineSegments,
  Mesh,
  Points,
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
} from 'three';
import { BatchReader } from './batch-reader.js';
import { BoundsTree } from './bounds-tree.js';
import { checkDrawable } from './check-object.js';
import { DrawRangeReader } from './draw-range-reader.js';
import { isPosed, type Drawable } from './drawn-attribute.js';
import { drawMode, type DrawMode, type DrawRange } from './geometry-primitives.js';
import { stateOf } from './geometry-state.js';
import { InstanceTree } from './instance-tree.js';
import { PoseReader } from './pose-reader.js';
import { isBatched, isInstanced, partsOf } from './scene-part.js';

/** A geometry's shared tree reads it through a private object, which no user can pose or change. */
const PROXY_CLASSES: Record<DrawMode, new (geometry: BufferGeometry) => Drawable> = {
  triangles: Mesh,
  segments: LineSegments,
  strip: Line,
  loop: LineLoop,
  points: Points,
};

// The trees are kept in weak maps, so that no object is modified and no tree is cloned or exported.
const restTrees = new WeakMap<BufferGeometry, Partial<Record<DrawMode, BoundsTree>>>();
const poseTrees = new WeakMap<Drawable, BoundsTree>();
const batchTrees = new WeakMap<BatchedMesh, BoundsTree[]>();
const instanceTrees = new WeakMap<InstancedMesh, InstanceTree>();

function insert<Key extends object, Value>(
  map: WeakMap<Key, Value>,
  key: Key,
  value: Value,
): Value {
  map.set(key, value);
  return value;
}

export const proxyOf = (geometry: BufferGeometry, mode: DrawMode): Drawable =>
  new PROXY_CLASSES[mode](geometry);

const restTreesOf = (geometry: BufferGeometry): Partial<Record<DrawMode, BoundsTree>> =>
  restTrees.get(geometry) ?? insert(restTrees, geometry, {});

const batchTreesOf = (batch: BatchedMesh): BoundsTree[] =>
  batchTrees.get(batch) ?? insert(batchTrees, batch, []);

function restTreeOf(geometry: BufferGeometry, mode: DrawMode): BoundsTree {
  return (restTreesOf(geometry)[mode] ??= new BoundsTree(
    new DrawRangeReader(proxyOf(geometry, mode)),
  ));
}

/** Makes every object that draws a tree's geometry use that tree, or at least its range. */
export function setRestTree(tree: BoundsTree, range: DrawRange | null): void {
  const { object } = tree.reader;
  restTreesOf(object.geometry)[drawMode(object)] = tree;
  stateOf(object.geometry).range = range;
}

export function setBatchTree(batch: BatchedMesh, geometryId: number, tree: BoundsTree): void {
  const trees = batchTreesOf(batch);
  trees[geometryId]?.dispose();
  trees[geometryId] = tree;
}

/** Frees a geometry's trees, and undoes `setRestTree`. */
export function forgetGeometryTrees(geometry: BufferGeometry): void {
  disposeGeometryTrees(geometry);
  restTrees.delete(geometry);
  stateOf(geometry).range = null;
}

/**
 * The tree that the adapter uses for an object. Objects that share a geometry share it, unless a
 * skin or a morph target moves them. It is built when it is first needed.
 *
 * @param geometryId Which geometry of a `BatchedMesh`.
 * @example
 * const isInside = boundsTreeOf(mesh).tree.contains(mesh.worldToLocal(point).toArray());
 */
export function boundsTreeOf(object: Drawable, geometryId = 0): BoundsTree {
  checkDrawable(object);
  if (isBatched(object)) {
    return (batchTreesOf(object)[geometryId] ??= new BoundsTree(
      new BatchReader(object, geometryId),
    ));
  }
  const mode = drawMode(object);
  // three.js's own raycast poses neither lines, nor points, nor instances.
  if (mode !== 'triangles' || !isPosed(object) || isInstanced(object)) {
    return restTreeOf(object.geometry, mode);
  }
  return poseTrees.get(object) ?? insert(poseTrees, object, new BoundsTree(new PoseReader(object)));
}

export function instanceTreeOf(mesh: InstancedMesh): InstanceTree {
  return instanceTrees.get(mesh) ?? insert(instanceTrees, mesh, new InstanceTree());
}

/** The trees that a ray at the object would use now. */
export function treesInUse(object: Drawable): BoundsTree[] {
  if (!isBatched(object)) return [boundsTreeOf(object)];
  return [...new Set(partsOf(object).map(({ geometryId }) => boundsTreeOf(object, geometryId)))];
}

function disposeGeometryTrees(geometry: BufferGeometry): void {
  for (const tree of Object.values(restTrees.get(geometry) ?? {})) tree.dispose();
}

export function disposeObjectTrees(object: Drawable): void {
  disposeGeometryTrees(object.geometry);
  poseTrees.get(object)?.dispose();
  instanceTrees.get(object as InstancedMesh)?.dispose();
  batchTrees.get(object as BatchedMesh)?.forEach((tree) => tree.dispose());
}
