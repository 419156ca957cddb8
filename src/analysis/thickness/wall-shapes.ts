// A wall is a line through the material that is perpendicular to the boundary at one end, and
// nearly so at the other. This finds all such lines between two faces, edges or corners. Whether
// something else is in their way is not asked here.

import { blankCorners } from '../../geometry/corners.js';
import {
  centreOf,
  clipPolygon,
  clipToPrism,
  heightOver,
  widthOf,
  type Polygon,
} from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import {
  advance,
  distanceBetween,
  dot,
  negate,
  subtract,
  unitOf,
  type Vec3,
} from '../../geometry/vector.js';
import { readFace } from '../../tree/surface/welded-mesh.js';
import { flatOverlap } from '../triangle-contact.js';
import { DIRECTION_ERROR, WALL_ANGLE } from './angles.js';
import type { Boundary } from './boundary.js';
import { isFaceOfCorner } from './corners.js';
import { cornersOf, canLeaveAlong, faceTangentsOf } from './crease-directions.js';
import type { Crease } from './creases.js';

/** A wall of no more than this many tolerances has no direction: its two ends touch. */
export const TOUCHING = 4;

export type Wall = [from: Vec3, to: Vec3];

/** The walls between two features. Their far ends fill a convex polygon, a segment or a point. */
export interface WallFamily {
  ends: Polygon;
  /** The far end of the shortest. */
  nearest: Vec3;
  startOf: (end: Vec3) => Vec3;
}

/** Whether two faces are nearer to parallel than an edge's are. At the limit they make an edge. */
export function areOpposed({ normals, tilts }: Boundary, first: number, second: number): boolean {
  const cosine = -(
    normals[3 * first] * normals[3 * second] +
    normals[3 * first + 1] * normals[3 * second + 1] +
    normals[3 * first + 2] * normals[3 * second + 2]
  );
  if (cosine <= COS_WALL_ANGLE) return false;
  return cosine > Math.cos(Math.max(WALL_ANGLE - tilts[first] - tilts[second], 0));
}

const COS_WALL_ANGLE = Math.cos(WALL_ANGLE);

/**
 * The walls between two faces. Like the next two functions, it returns null if none is shorter than
 * `limit`.
 */
export function wallsBetweenFaces(
  boundary: Boundary,
  first: number,
  second: number,
  limit: number,
): WallFamily | null {
  if (!areOpposed(boundary, first, second)) return null;
  const far = readFace(boundary, second, blankCorners());
  const walls = wallsFromFace(boundary, first, far, limit);
  const tolerance = boundary.toleranceAt(first);
  // Faces whose outlines only touch, as across a step, have no material between them.
  if (!walls || widthOf(walls.ends) <= tolerance) return null;
  // Faces at the bottom of a sharp notch have none either, although they come within the tolerance.
  const hasDepth = lengthOf(walls, centreOf(walls.ends)) > TOUCHING * tolerance;
  return hasDepth || flatOverlap(readFace(boundary, first, blankCorners()), far, tolerance)
    ? walls
    : null;
}

export function wallsToCrease(
  boundary: Boundary,
  face: number,
  crease: Crease,
  limit: number,
): WallFamily | null {
  // If the face is opposed to one of the crease's faces, `wallsBetweenFaces` has found these walls
  // already.
  if ([crease.face, crease.other].some((own) => own >= 0 && areOpposed(boundary, face, own)))
    return null;
  const walls = wallsFromFace(boundary, face, cornersOf(boundary, crease), limit);
  if (!walls || isPoint(boundary, crease, walls.ends)) return null;
  const normal = vectorAt(boundary.normals, face);
  // Every crease touches its own faces. Only one that juts into the material can reach another.
  const tolerance = boundary.toleranceAt(face);
  const isTouching = lengthOf(walls, walls.nearest) <= TOUCHING * tolerance;
  if (isTouching) {
    const isPointed = crease.isConcave && !crease.bend && crease.spread < Math.PI / 2;
    const overlap = distanceBetween(walls.ends[0], walls.ends.at(-1)!);
    if (!isPointed || (crease.other >= 0 && DIRECTION_ERROR * overlap < tolerance)) return null;
  }
  if (!canLeaveAlong(boundary, crease, normal, boundary.tilts[face])) return null;
  // Where a pocket opens onto a face, its corner juts out just as the point of a void under it would.
  const isCorner = isTouching && crease.other < 0;
  return isCorner && isFaceOfCorner(boundary, crease, face, 2 * TOUCHING * tolerance)
    ? null
    : walls;
}

/** The walls are perpendicular to the first. */
export function wallsBetweenCreases(
  boundary: Boundary,
  first: Crease,
  second: Crease,
  limit: number,
): WallFamily | null {
  const isCorner = first.other < 0;
  if (!first.isConcave || !second.isConcave || (isCorner && second.other >= 0)) return null;
  const [start, end = start] = cornersOf(boundary, first);
  const along = unitOf(subtract(end, start));
  const placeOf = (point: Vec3): number => dot(subtract(point, start), along);
  const startOf = (point: Vec3): Vec3 => advance(start, along, placeOf(point));
  const stepTo = (point: Vec3): Vec3 => subtract(point, startOf(point));
  const tolerance = boundary.toleranceAt(first.face);

  const tangents = [
    ...faceTangentsOf(boundary, first).map(negate),
    ...faceTangentsOf(boundary, second),
  ];
  // Each of these is linear in the far end, and must not be negative.
  const constraints = [
    (point: Vec3) => placeOf(point),
    (point: Vec3) => placeOf(end) - placeOf(point),
    ...tangents.map((tangent) => (point: Vec3) => dot(stepTo(point), tangent)),
  ];
  let ends = cornersOf(boundary, second);
  for (const constraint of constraints) {
    const values = ends.map((point) => constraint(point) + tolerance / 2);
    ends = clipPolygon(ends, values);
  }
  if (ends.length === 0 || isPoint(boundary, second, ends)) return null;

  const [near, far] = [stepTo(ends[0]), stepTo(ends.at(-1)!)];
  const change = subtract(far, near);
  const share = Math.min(Math.max(-dot(near, change) / dot(change, change) || 0, 0), 1);
  const nearest = advance(ends[0], subtract(ends.at(-1)!, ends[0]), share);
  const walls = { ends, nearest, startOf };
  if (lengthOf(walls, nearest) >= limit) return null;

  // A wall too short to have a direction takes that of those beside it, or else that of its
  // creases. Creases that merely meet, as neighbours do, point the same way.
  const step =
    lengthOf(walls, nearest) > TOUCHING * tolerance
      ? stepTo(nearest)
      : [near, far].find((own) => tolerance < DIRECTION_ERROR * Math.hypot(...own));
  const axesCosine = dot(first.axis, second.axis);
  if (!step && (axesCosine > -COS_WALL_ANGLE || first.bend || second.bend)) return null;
  const direction = unitOf(step ?? subtract(first.axis, second.axis));
  const slack = step ? tolerance / Math.hypot(...step) : 0;
  const faceEachOther =
    canLeaveAlong(boundary, first, direction, slack) &&
    canLeaveAlong(boundary, second, negate(direction), slack);
  return faceEachOther ? walls : null;
}

export const lengthOf = ({ startOf }: WallFamily, end: Vec3): number =>
  distanceBetween(startOf(end), end);

/** The shortest of the walls to an edge or a corner, and others in steps along the edge. */
export function wallsAlong({ ends, nearest, startOf }: WallFamily, spacing: number): Wall[] {
  const [first, last] = [ends[0], ends.at(-1)!];
  const steps = Math.floor(distanceBetween(first, last) / spacing);
  const along = Array.from({ length: steps }, (_, step) =>
    advance(first, subtract(last, first), (step + 0.5) / steps),
  );
  return [nearest, ...along].map((end) => [startOf(end), end]);
}

/** The part of a face, an edge or a corner that lies straight behind a face. */
function wallsFromFace(
  boundary: Boundary,
  face: number,
  far: Polygon,
  limit: number,
): WallFamily | null {
  const corners = readFace(boundary, face, blankCorners());
  const plane = { point: corners[0], normal: vectorAt(boundary.normals, face) };
  const depthOf = (point: Vec3): number => -heightOver(plane, point);
  const tolerance = boundary.toleranceAt(face);
  const depths = far.map(depthOf);
  if (Math.min(...depths) >= limit) return null;
  const paddedDepths = depths.map((depth) => depth + tolerance);
  const behind = clipPolygon(far, paddedDepths);
  const ends = clipToPrism(behind, corners, far.length < 3 ? tolerance / 2 : 0);
  if (ends.length === 0) return null;
  const nearest = ends.reduce((a, b) => (depthOf(b) < depthOf(a) ? b : a));
  if (depthOf(nearest) >= limit) return null;
  const startOf = (end: Vec3): Vec3 => advance(end, plane.normal, Math.max(depthOf(end), 0));
  return { ends, nearest, startOf };
}

/**
 * Whether no more than a point is left of an edge. The search covers that point through a corner or
 * a neighbouring edge.
 */
const isPoint = (boundary: Boundary, { face, other }: Crease, ends: Polygon): boolean =>
  other >= 0 && distanceBetween(ends[0], ends.at(-1)!) <= 2 * boundary.toleranceAt(face);
