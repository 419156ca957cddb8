import { blankCorners } from '../../geometry/corners.js';
import { centreOf, type Polygon } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { cross, distanceBetween, dot, subtract, unitOf, type Vec3 } from '../../geometry/vector.js';
import { readFace } from '../../tree/surface/welded-mesh.js';
import { EDGE_SLOPE } from './angles.js';
import type { Boundary } from './boundary.js';
import type { Crease } from './creases.js';

export function cornersOf({ positions }: Boundary, { from, to, other }: Crease): Polygon {
  return (other < 0 ? [from] : [from, to]).map((vertex) => vectorAt(positions, vertex));
}

/** The unit vectors that lead from an edge into its two faces. A corner has none. */
export function faceTangentsOf(boundary: Boundary, crease: Crease): Vec3[] {
  if (crease.other < 0) return [];
  const [start, end] = cornersOf(boundary, crease);
  const along = subtract(end, start);
  return [
    unitOf(cross(vectorAt(boundary.normals, crease.face), along)),
    unitOf(cross(along, vectorAt(boundary.normals, crease.other))),
  ];
}

/**
 * Whether a wall can leave a crease in a direction. At a concave crease, every adjacent face must
 * extend backward, against the direction. At a convex one, every face must extend forward.
 *
 * @param slack The angle by which `direction` is unsure.
 */
export function canLeaveAlong(
  boundary: Boundary,
  crease: Crease,
  direction: Vec3,
  slack: number,
): boolean {
  const { normals, tilts } = boundary;
  const facing = (face: number): number => dot(vectorAt(normals, face), direction);
  const [start, end] = cornersOf(boundary, crease);
  if (end) {
    if (Math.abs(dot(unitOf(subtract(end, start)), direction)) > Math.sin(EDGE_SLOPE)) return false;
    const angleError = tilts[crease.face] + tilts[crease.other] + slack;
    const cosines = faceTangentsOf(boundary, crease).map((tangent) => dot(tangent, direction));
    const isInward = facing(crease.face) + facing(crease.other) < 0;
    if (crease.isConcave) return isInward && cosines.every((cosine) => cosine <= angleError);
    return (
      cosines.every((cosine) => cosine > 0) &&
      Math.max(facing(crease.face), facing(crease.other)) < -angleError
    );
  }

  if (crease.bend) return canLeaveBend(boundary, start, crease.bend, direction, slack);

  const tolerance = boundary.toleranceAt(crease.face);
  const comesForward = (face: number): boolean =>
    readFace(boundary, face, blankCorners()).some(
      (corner) => dot(subtract(corner, start), direction) > tolerance,
    );
  // Testing the one known face rules out most directions, and saves searching for the others.
  if (comesForward(crease.face) === crease.isConcave) return false;
  const around = boundary.facesAt(crease.face, start, 2 * tolerance);
  if (crease.isConcave) return !around.some(comesForward);
  const isAhead = (corner: Vec3): boolean =>
    distanceBetween(corner, start) <= 2 * tolerance ||
    dot(subtract(corner, start), direction) > tolerance;
  return around.every(
    (face) =>
      facing(face) < -tilts[face] && readFace(boundary, face, blankCorners()).every(isAhead),
  );
}

/**
 * Whether a wall can leave a bend, which is a corner of a neck's outline. The direction must lie
 * between the bend's two edges. Both edges must extend forward, and their faces backward.
 */
function canLeaveBend(
  boundary: Boundary,
  corner: Vec3,
  edges: [Crease, Crease],
  direction: Vec3,
  slack: number,
): boolean {
  const [first, second] = edges.map((edge) =>
    unitOf(subtract(centreOf(cornersOf(boundary, edge)), corner)),
  );
  const normal = unitOf(cross(first, second));
  const isBetween =
    dot(cross(first, direction), normal) > slack && dot(cross(direction, second), normal) > slack;
  const fallsBack = (edge: Crease): boolean => {
    const angleError = boundary.tilts[edge.face] + boundary.tilts[edge.other] + slack;
    return faceTangentsOf(boundary, edge).every((tangent) => dot(tangent, direction) <= angleError);
  };
  return (
    isBetween &&
    Math.min(dot(first, direction), dot(second, direction)) > 0 &&
    Math.abs(dot(normal, direction)) <= Math.sin(EDGE_SLOPE) &&
    edges.every(fallsBack)
  );
}
