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
import { isPosed, type Drawable } from './drawn-attribute.js';
import { DrawRangeReader } from './draw-range-reader.js';
import { drawMode, type DrawMode } from './geometry-primitives.js';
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

export function restTreeOf(geometry: BufferGeometry, mode: DrawMode): BoundsTree {
  const trees = restTrees.get(geometry) ?? insert(restTrees, geometry, {});
  return (trees[mode] ??= new BoundsTree(new DrawRangeReader(new PROXY_CLASSES[mode](geometry))));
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
    const trees = batchTrees.get(object) ?? insert(batchTrees, object, []);
    return (trees[geometryId] ??= new BoundsTree(new BatchReader(object, geometryId)));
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

export function disposeGeometryTrees(geometry: BufferGeometry): void {
  for (const tree of Object.values(restTrees.get(geometry) ?? {})) tree.dispose();
}

export function disposeObjectTrees(object: Drawable): void {
  disposeGeometryTrees(object.geometry);
  poseTrees.get(object)?.dispose();
  instanceTrees.get(object as InstancedMesh)?.dispose();
  batchTrees.get(object as BatchedMesh)?.forEach((tree) => tree.dispose());
}
