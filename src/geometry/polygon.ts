// Convex polygons in space, in plain float64. They serve verdicts, which hold to a resolution;
// the tree's own queries use the exact clipper instead.

import { advance, cross, distanceBetween, dot, subtract, unitOf, type Vec3 } from './vector.js';

/** The corners in order. Two are a segment, one is a point, and none is nothing. */
export type Polygon = Vec3[];

export interface Plane {
  point: Vec3;
  /** A unit vector. */
  normal: Vec3;
}

export const heightOver = ({ point, normal }: Plane, corner: Vec3): number =>
  (corner[0] - point[0]) * normal[0] +
  (corner[1] - point[1]) * normal[1] +
  (corner[2] - point[2]) * normal[2];

/** Where a value that changes evenly along an edge passes zero. */
export const zeroBetween = (from: Vec3, value: number, to: Vec3, next: number): Vec3 =>
  advance(from, subtract(to, from), value / (value - next));

/** The part where a linear function, given by its value at each corner, is not negative. */
export function clipPolygon(polygon: Polygon, values: number[]): Polygon {
  const kept: Polygon = [];
  for (let at = 0; at < polygon.length; at++) {
    if (values[at] >= 0) kept.push(polygon[at]);
    const next = (at + 1) % polygon.length;
    // A segment has only one edge.
    if (polygon.length === 2 && next === 0) break;
    if (Math.sign(values[at]) * Math.sign(values[next]) < 0) {
      kept.push(zeroBetween(polygon[at], values[at], polygon[next], values[next]));
    }
  }
  return kept;
}

/** The part that is at least `height` over a plane. */
export function clipAbove(polygon: Polygon, plane: Plane, height = 0): Polygon {
  const values = polygon.map((corner) => heightOver(plane, corner) - height);
  return clipPolygon(polygon, values);
}

/** The parts on both sides of a plane. Null unless both reach further from it than `margin`. */
export function splitPolygon(polygon: Polygon, plane: Plane, margin: number): Polygon[] | null {
  const heights = polygon.map((corner) => heightOver(plane, corner));
  if (Math.max(...heights) <= margin || Math.min(...heights) >= -margin) return null;
  const depths = heights.map((height) => -height);
  return [clipPolygon(polygon, heights), clipPolygon(polygon, depths)];
}

/** The mean of the corners. */
export function centreOf(polygon: Polygon): Vec3 {
  const [first] = polygon;
  let [x, y, z] = [0, 0, 0];
  for (const corner of polygon) {
    x += corner[0] - first[0];
    y += corner[1] - first[1];
    z += corner[2] - first[2];
  }
  return advance(first, [x, y, z], 1 / polygon.length);
}

/** Twice the area over the perimeter: the width of a strip, and half that of a thin triangle. */
export function widthOf(polygon: Polygon): number {
  let [doubleArea, perimeter] = [0, 0];
  polygon.forEach((corner, at) => {
    const next = polygon[(at + 1) % polygon.length];
    const normal = cross(subtract(corner, polygon[0]), subtract(next, polygon[0]));
    doubleArea += Math.sqrt(dot(normal, normal));
    perimeter += distanceBetween(corner, next);
  });
  return perimeter > 0 ? doubleArea / perimeter : 0;
}

/** The front is the side from which the corners run counter-clockwise. The normal is zero without area. */
export const planeOf = ([a, b, c]: Polygon): Plane => ({
  point: a,
  normal: unitOf(cross(subtract(b, a), subtract(c, a))),
});

/** The plane that stands upright on an edge of a face, with the face on its front. */
export const sideOf = (from: Vec3, to: Vec3, faceNormal: Vec3): Plane => ({
  point: from,
  normal: unitOf(cross(faceNormal, subtract(to, from))),
});

/** The part that lies straight above or below a triangle. A `margin` widens the triangle. */
export function clipToPrism(polygon: Polygon, triangle: Polygon, margin = 0): Polygon {
  const { normal } = planeOf(triangle);
  let kept = polygon;
  for (let edge = 0; edge < 3 && kept.length > 0; edge++) {
    kept = clipAbove(kept, sideOf(triangle[edge], triangle[(edge + 1) % 3], normal), -margin);
  }
  return kept;
}

/** The part that is within `margin` of a triangle's plane, and of the prism over that triangle. */
export function clipToTriangle(polygon: Polygon, triangle: Polygon, margin: number): Polygon {
  const plane = planeOf(triangle);
  const above = clipAbove(polygon, plane, -margin);
  const room = above.map((corner) => margin - heightOver(plane, corner));
  return clipToPrism(clipPolygon(above, room), triangle, margin);
}
