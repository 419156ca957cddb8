import { Ray, Vector3, type Intersection, type Line, type Points, type Raycaster } from 'three';
import type { AabbTree, MeshPrimitives } from '../index.js';
import { vertexAt } from '../tree/primitives/mesh-primitives.js';
import type { BoundsTree } from './bounds-tree.js';
import { drawMode, STRIDES } from './geometry-primitives.js';
import { idsNearRay, roundingMargin, toLocalRay } from './local-ray.js';

const localRay = /* @__PURE__ */ new Ray();
const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();
const onRay = /* @__PURE__ */ new Vector3();
const onSegment = /* @__PURE__ */ new Vector3();

const NO_FACE = { face: null, faceIndex: null, barycoord: null };

/** Adds the segments or points that lie within the raycaster's threshold for them. */
export function raycastLinesOrPoints(
  object: Line | Points,
  bounds: BoundsTree,
  raycaster: Raycaster,
  intersects: Intersection[],
): void {
  const { ray, near, far, params } = raycaster;
  const { matrixWorld, geometry } = object;
  const tree = bounds.current;
  if (!tree || !toLocalRay(ray, matrixWorld, localRay)) return;
  const isPoints = 'isPoints' in object;
  const threshold = (isPoints ? params.Points : params.Line).threshold;
  const reach = Math.abs(threshold) / matrixWorld.getMaxScaleOnAxis();
  const { position } = geometry.attributes;
  const primitives = tree.primitives as MeshPrimitives;

  const ids = idsNearRay(tree, localRay, reach + roundingMargin(bounds.box, localRay));
  if (bounds.rebuildIfReordered(ids))
    return raycastLinesOrPoints(object, bounds, raycaster, intersects);
  for (const id of ids) {
    from.fromBufferAttribute(position, vertexAt(primitives, isPoints ? id : 2 * id));
    if (!isPoints) to.fromBufferAttribute(position, vertexAt(primitives, 2 * id + 1));
    const squaredGap = isPoints
      ? localRay.closestPointToPoint(from, onRay).distanceToSquared(from)
      : localRay.distanceSqToSegment(from, to, onRay, onSegment);
    // As in three.js, the threshold itself counts for a line and not for a point.
    if (isPoints ? squaredGap >= reach * reach : squaredGap > reach * reach) continue;
    const distance = ray.origin.distanceTo(onRay.applyMatrix4(matrixWorld));
    if (distance < near || distance > far) continue;
    const place = isPoints
      ? { distanceToRay: Math.sqrt(squaredGap), point: onRay.clone() }
      : { point: onSegment.clone().applyMatrix4(matrixWorld) };
    intersects.push({ distance, ...place, ...lineOrPointFields(bounds, tree, id), object });
  }
}

/**
 * As in three.js, `index` is a point's vertex, or the place in the index of a segment's first end.
 */
export function lineOrPointFields(
  { reader }: BoundsTree,
  tree: AabbTree,
  id: number,
): Partial<Intersection> {
  const mode = drawMode(reader.object);
  const primitives = tree.primitives as MeshPrimitives;
  const index = mode === 'points' ? vertexAt(primitives, id) : reader.start + id * STRIDES[mode];
  return { index, ...NO_FACE };
}
