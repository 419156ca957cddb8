import { Vector3, type Intersection, type Object3D } from 'three';
import { SceneTree, type Hit } from '../index.js';
import { checkDistanceOptions } from '../tree/search/check-options.js';
import { listPickable } from './accelerate-raycasts.js';
import { boundsTreeOf } from './bounds-tree-of.js';
import { squaredStretch } from './bounds-tree.js';
import { wrongArgument } from './check-object.js';
import { HitTriangle } from './hit-triangle.js';
import { lineOrPointFields } from './raycast-lines-or-points.js';
import { groupAt, isInstanceDrawn, partsOf, worldMatrixOf, type ScenePart } from './scene-part.js';

/** Older releases of three.js's types lack this one. */
type Vector3Like = Readonly<Pick<Vector3, 'x' | 'y' | 'z'>>;

const triangle = /* @__PURE__ */ new HitTriangle();
const centre = /* @__PURE__ */ new Vector3();

/**
 * The point nearest to `point` on an object or on anything under it, in world space, and right under
 * uneven scale and shear too. It is described as `Raycaster` would describe a hit there, and like
 * `Raycaster` it reads `matrixWorld` as it is and does not ask whether an object is visible.
 *
 * @returns Null if there is nothing within `maxDistance`.
 * @example
 * const nearest = closestPointToObject(scene, camera.position, { maxDistance: 2 });
 */
export function closestPointToObject(
  root: Object3D,
  point: Vector3Like,
  options: { maxDistance?: number } = {},
): Intersection | null {
  if (typeof point?.x !== 'number') throw wrongArgument('a point such as a Vector3', point);
  checkDistanceOptions(options);
  if ('skip' in options && options.skip !== undefined) {
    throw new TypeError('skip takes the ids of one tree: use boundsTreeOf(object).tree');
  }
  const { maxDistance = Infinity } = options;
  const candidates = listPickable(root)
    .flatMap(partsOf)
    .filter(isInstanceDrawn)
    .map((part) => ({ part, gap: leastDistance(part, point) }))
    .filter(({ gap }) => gap <= maxDistance)
    .sort((a, b) => a.gap - b.gap);

  let best: { part: ScenePart; hit: Hit } | null = null;
  for (const { part, gap } of candidates) {
    const limit: number = best?.hit.distance ?? maxDistance;
    if (gap > limit) break;
    const hit = closestOnPart(part, point, limit);
    if (hit && (!best || hit.distance < limit)) best = { part, hit };
  }
  return best && describe(best.part, best.hit);
}

function closestOnPart(part: ScenePart, point: Vector3Like, maxDistance: number): Hit | null {
  const bounds = boundsTreeOf(part.object, part.geometryId);
  const placed = new SceneTree([{ tree: bounds.tree, matrix: worldMatrixOf(part).elements }]);
  const hit = placed.closestPoint([point.x, point.y, point.z], { maxDistance });
  return hit && bounds.rebuildIfReordered([hit.id]) ? closestOnPart(part, point, maxDistance) : hit;
}

/** The distance to the part's bounding sphere. NaN if it is empty, scaled to 0, or not finite. */
function leastDistance(part: ScenePart, point: Vector3Like): number {
  const bounds = boundsTreeOf(part.object, part.geometryId);
  const matrix = worldMatrixOf(part);
  const stretch = Math.sqrt(squaredStretch(matrix.elements));
  // This runs for each instance, so it uses the slower `tree` getter only to throw for an invalid
  // geometry.
  if (stretch === 0 || (bounds.update() ?? bounds.tree).size === 0) return NaN;
  const radius = bounds.sphere.radius * stretch;
  return centre.copy(bounds.sphere.center).applyMatrix4(matrix).distanceTo(point) - radius;
}

function describe({ object, instanceId, geometryId }: ScenePart, hit: Hit): Intersection {
  const bounds = boundsTreeOf(object, geometryId);
  const { id, distance } = hit;
  const point = new Vector3(...hit.point);
  if (!('isMesh' in object))
    return { distance, point, object, ...lineOrPointFields(bounds, bounds.current!, id) };

  const { element } = triangle.load(bounds.reader, id);
  const group = Array.isArray(object.material) ? groupAt(object.geometry, element) : undefined;
  const barycoord = new Vector3(...hit.barycentric);
  const found = triangle.describe(object, point, distance, barycoord, group?.materialIndex ?? 0);
  if (geometryId !== undefined) found.batchId = instanceId;
  else if (instanceId !== undefined) found.instanceId = instanceId;
  return found;
}
