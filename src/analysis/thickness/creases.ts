// A wall can end on an edge or a corner as well as on a face: on both sides of a neck, or at the
// point of a drill. This finds those, with the directions in which a wall can leave each one.

import { blankCorners } from '../../geometry/corners.js';
import { centreOf } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import {
  blankVector,
  cross,
  dot,
  negate,
  subtract,
  unitOf,
  type Vec3,
} from '../../geometry/vector.js';
import { faceOfEdge, nextEdge, readFace } from '../../tree/surface/welded-mesh.js';
import { SHARP_TURN, WALL_ANGLE, angleOf } from './angles.js';
import type { Boundary } from './boundary.js';

/** An edge or a corner of the boundary. */
export interface Crease {
  /** Its two vertices. They are the same for a corner. */
  from: number;
  to: number;
  /** A face that has it. Along an edge, that face runs from `from` to `to`. */
  face: number;
  /** The face on the other side of an edge. For a corner, -1. */
  other: number;
  /** For a corner at which a concave edge bends, as at the corner of a neck: the two edges. */
  bend?: [Crease, Crease];
  /** False for a convex crease: a ridge or a tip. */
  isConcave: boolean;
  /** Every wall that ends on it runs within the angle `spread` of this unit vector. */
  axis: Vec3;
  spread: number;
}

/** A neighbour is looked for within this many tolerances, which reaches across a sliver. */
const NEIGHBOUR_REACH = 8;

export const isSharp = ({ isConcave, spread }: Crease): boolean =>
  !isConcave || 2 * spread > SHARP_TURN;

/** The ridges, and the concave edges at which the surface turns by more than `minTurn`. */
export function findEdges(boundary: Boundary, minTurn: number): Crease[] {
  const { faces, normals, tilts, positions, rings } = boundary;
  const creases: Crease[] = [];
  const [normal, otherNormal, start] = blankCorners();
  const end = blankVector();

  for (let edge = 0; edge < faces.length; edge++) {
    const face = faceOfEdge(edge);
    const twin = rings[edge];
    if (boundary.isSliver(face)) continue;
    const isPaired = twin !== edge && rings[twin] === edge && !boundary.isSliver(faceOfEdge(twin));
    if (isPaired && twin < edge) continue;
    const other = isPaired ? faceOfEdge(twin) : findNeighbour(boundary, edge);
    if (other < 0) continue;

    const from = faces[edge];
    const to = faces[nextEdge(edge)];
    vectorAt(normals, face, normal);
    vectorAt(normals, other, otherNormal);
    const turn = angleOf(dot(normal, otherNormal));
    if (turn <= Math.max(minTurn, tilts[face] + tilts[other])) continue;
    const along = subtract(vectorAt(positions, to, end), vectorAt(positions, from, start));
    const isConcave = dot(cross(normal, otherNormal), along) < 0;
    // A ridge counts only in the directions in which neither of its faces makes a wall.
    const spread = isConcave ? turn / 2 : turn / 2 - WALL_ANGLE + tilts[face] + tilts[other];
    if (spread < 0) continue;
    const axis = unitOf(subtract(negate(normal), otherNormal));
    creases.push({ from, to, face, other, isConcave, axis, spread });
  }
  return creases;
}

/**
 * The face that continues the boundary across an edge where the vertices do not say: the first
 * that is met on turning about the edge through the material. -1 if there is none.
 */
function findNeighbour(boundary: Boundary, edge: number): number {
  const { positions, faces, normals } = boundary;
  const face = faceOfEdge(edge);
  const ends = [edge, nextEdge(edge)].map((corner) => vectorAt(positions, faces[corner]));
  const middle = centreOf(ends);
  const along = unitOf(subtract(ends[1], ends[0]));
  const normal = vectorAt(normals, face);
  const intoFace = cross(normal, along);
  const tolerance = boundary.toleranceAt(face);

  let [found, least] = [-1, Infinity];
  for (const other of boundary.facesAt(face, middle, NEIGHBOUR_REACH * tolerance)) {
    const intoOther = cross(along, vectorAt(normals, other));
    const holdsEdge = dot(intoOther, intoOther) > 0.99;
    const leadsOn = readFace(boundary, other, blankCorners()).some(
      (corner) => dot(subtract(corner, middle), intoOther) > 2 * tolerance,
    );
    if (other === face || !holdsEdge || !leadsOn) continue;
    const angle = Math.PI - Math.atan2(-dot(intoOther, normal), -dot(intoOther, intoFace));
    if (angle < least) [found, least] = [other, angle];
  }
  return found;
}
