import type { Box, Counts, Hit, Vec3 } from 'boxwood-bvh';
import { MathUtils, Vector3, type Ray } from 'three';
import { centreOf, diagonalOf } from '../stage/boxes.js';
import type { Viewer } from '../viewer.js';
import { keptSide } from './cut.js';

/** How near, in CSS pixels, the pointer must come to a line or a point. */
const REACH = 6;
/** Lines and points this near are all under the pointer, and the front one wins. */
const DRAWN_RADIUS = 2;

/** Whole pixels from the pointer, and then depth along the line of sight. Less is better. */
interface Rank {
  pixels: number;
  distance: number;
}

/** The line or point nearest to the pointer, among those not behind the surface. */
export function pickLineOrPoint(
  { stage, workspace: { tree, cut } }: Viewer,
  viewRay: Ray,
  surfaceDistance: number,
  counts: Counts,
): Hit | null {
  const isLineOrPoint = (instance: number): boolean =>
    tree.instances[instance].tree.primitives.kind !== 'triangles';
  if (!tree.instances.some(({ visible }, instance) => visible && isLineOrPoint(instance)))
    return null;

  const kept = cut && keptSide(cut);
  const depthOf = (point: Vector3): number =>
    point.clone().sub(viewRay.origin).dot(viewRay.direction);
  let found: Hit | null = null;
  let best: Rank = { pixels: REACH, distance: Infinity };

  /** The best rank that anything within `radius` of `centre` can have, if that beats `best`. */
  const improve = (centre: Vector3, radius: number): Rank | null => {
    const depth = depthOf(centre);
    if (depth + radius < 0) return null;
    const pixel = stage.pixelSize(viewRay.at(depth + radius, new Vector3()).toArray());
    const offset = Math.round((viewRay.distanceToPoint(centre) - radius) / pixel);
    const rank = { pixels: Math.max(offset, DRAWN_RADIUS), distance: depth - radius };
    // A line that lies on a surface is a little behind it where the pointer is off the line.
    if (rank.distance > surfaceDistance + 2 * REACH * pixel) return null;
    return (rank.pixels - best.pixels || rank.distance - best.distance) < 0 ? rank : null;
  };

  const visitor = {
    priority: (box: Box) => depthOf(centreOf(box)),
    enter: (box: Box) => improve(centreOf(box), diagonalOf(box) / 2) !== null,
    visit(id: number): void {
      if (!isLineOrPoint(tree.locate(id).instance)) return;
      const { point, along } = nearestToRay(tree.corners(id), viewRay);
      const rank = kept && kept.distanceToPoint(point) < 0 ? null : improve(point, 0);
      if (!rank) return;
      best = rank;
      const barycentric: Vec3 = [1 - along, along, 0];
      found = { id, point: point.toArray(), distance: rank.distance, barycentric };
    },
  };
  tree.traverse(visitor, { counts });
  return found;
}

/** The point of a segment that `viewRay` passes closest to, and its share of the way along. */
export function nearestToRay(corners: Vec3[], viewRay: Ray): { point: Vector3; along: number } {
  const [start, end = start] = corners.map((corner) => new Vector3(...corner));
  const length = start.distanceTo(end);
  if (length === 0) return { point: start, along: 0 };
  const point = new Vector3();
  viewRay.distanceSqToSegment(start, end, undefined, point);
  return { point, along: MathUtils.clamp(point.distanceTo(start) / length, 0, 1) };
}
