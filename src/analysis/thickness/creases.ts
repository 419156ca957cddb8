// A wall can end on an edge or a corner as well as on a face: on both sides of a neck, or at the
// point of a drill. This finds those, with the directions in which each looks into the material.

import { blankCorners } from '../../geometry/corners.js';
import { centreOf } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { sphere } from '../../geometry/queries.js';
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
  /** Otherwise it is convex: a ridge or a tip. */
  isConcave: boolean;
  /** Every wall that ends on it runs within `spread` of the direction (x, y, z). */
  x: number;
  y: number;
  z: number;
  spread: number;
}

/** A neighbour is looked for within this many tolerances, which reaches across a sliver. */
const NEIGHBOUR_REACH = 8;

/** The sharp creases, concave or convex; or else all the concave ones, however slight. */
export function findCreases(boundary: Boundary, kind: 'sharp' | 'concave'): Crease[] {
  const isWanted = (isConcave: boolean, spread: number): boolean =>
    kind === 'concave' ? isConcave : !isConcave || 2 * spread > SHARP_TURN;
  const { faces, normals, tilts, positions, rings } = boundary;
  const creases: Crease[] = [];
  const concaveEdgesAt = new Uint32Array(positions.length / 3);
  const isOnSeam = new Uint8Array(positions.length / 3);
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
    vectorAt(positions, from, start);
    vectorAt(positions, to, end);
    const turn = angleOf(dot(normal, otherNormal));
    const isConcave = dot(cross(normal, otherNormal), subtract(end, start)) < 0;
    if (turn <= tilts[face] + tilts[other]) continue;
    if (isConcave) {
      concaveEdgesAt[from]++;
      concaveEdgesAt[to]++;
      if (!isPaired) isOnSeam[from] = isOnSeam[to] = 1;
    }
    // A ridge counts only in the directions in which neither of its faces makes a wall.
    const spread = isConcave ? turn / 2 : turn / 2 - WALL_ANGLE + tilts[face] + tilts[other];
    if (spread < 0 || !isWanted(isConcave, spread)) continue;
    const [x, y, z] = unitOf(subtract(negate(normal), otherNormal));
    creases.push({ from, to, face, other, isConcave, x, y, z, spread });
  }
  const corners = findCorners(boundary, concaveEdgesAt, isOnSeam);
  return creases.concat(corners.filter(({ isConcave, spread }) => isWanted(isConcave, spread)));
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
  for (const other of facesAt(boundary, face, middle, NEIGHBOUR_REACH * tolerance)) {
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

/** The faces near a point that are of the same body as `face`, other than slivers. */
export function facesAt(boundary: Boundary, face: number, point: Vec3, radius: number): number[] {
  return boundary.tree
    .intersectedIds(sphere(point, radius))
    .filter(
      (other) => !boundary.isSliver(other) && boundary.bodyAt(other) === boundary.bodyAt(face),
    );
}

/**
 * A corner that points into the material has three concave edges or more. A tip has none. On a seam
 * the vertices do not tell which faces meet, so such a corner may look any way.
 */
function findCorners(
  boundary: Boundary,
  concaveEdgesAt: Uint32Array,
  isOnSeam: Uint8Array,
): Crease[] {
  const { faces, normals } = boundary;
  const axes = new Float64Array(3 * concaveEdgesAt.length);
  const faceAt = new Int32Array(concaveEdgesAt.length).fill(-1);
  faces.forEach((vertex, corner) => {
    const face = faceOfEdge(corner);
    if (!boundary.isSliver(face)) faceAt[vertex] = face;
    for (let axis = 0; axis < 3; axis++) axes[3 * vertex + axis] -= normals[3 * face + axis];
  });
  const [axis, normal] = blankCorners();
  const leastCosines = new Float64Array(faceAt.length).fill(1);
  faces.forEach((vertex, corner) => {
    if (boundary.isSliver(faceOfEdge(corner))) return;
    vectorAt(axes, vertex, axis);
    const cosine =
      -dot(axis, vectorAt(normals, faceOfEdge(corner), normal)) / Math.sqrt(dot(axis, axis));
    leastCosines[vertex] = Math.min(leastCosines[vertex], cosine || -1);
  });

  const corners: Crease[] = [];
  faceAt.forEach((face, vertex) => {
    const isTip = concaveEdgesAt[vertex] === 0 && leastCosines[vertex] < Math.cos(WALL_ANGLE);
    const isConcave = concaveEdgesAt[vertex] >= 3 || isOnSeam[vertex] === 1;
    if (face < 0 || !(isTip || isConcave)) return;
    // A cone of more than a right angle is not convex, and need not hold the normals' mixtures.
    const spread =
      leastCosines[vertex] > 0 && !isOnSeam[vertex] ? angleOf(leastCosines[vertex]) : Math.PI;
    const [x, y, z] = unitOf(vectorAt(axes, vertex, axis));
    corners.push({ from: vertex, to: vertex, face, other: -1, isConcave, x, y, z, spread });
  });
  return corners;
}
