import { blankCorners } from '../../geometry/corners.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { addTo } from '../../geometry/multimap.js';
import { vectorAt } from '../../geometry/position-table.js';
import {
  advance,
  blankVector,
  distanceBetween,
  dot,
  negate,
  subtract,
  unitOf,
  type Vec3,
} from '../../geometry/vector.js';
import { forEachNearPair } from '../../tree/surface/near-vertices.js';
import { faceOfEdge, readFace } from '../../tree/surface/welded-mesh.js';
import { largestToleranceOf } from '../surface-of.js';
import { DIRECTION_ERROR, EDGE_SLOPE, SHARP_TURN, WALL_ANGLE, angleOf } from './angles.js';
import type { Boundary } from './boundary.js';
import { isSharp, type Crease } from './creases.js';

/** An edge as it leaves a corner. */
interface IncidentEdge {
  edge: Crease;
  direction: Vec3;
}

/**
 * The corners at which concave edges meet. Three or more make a point that juts into the material.
 * Two sharp ones make a bend, which is a corner of a neck's outline.
 */
export function findConcaveCorners(boundary: Boundary, edges: Crease[]): Crease[] {
  const concave = edges.filter(({ isConcave }) => isConcave);
  const placeOf = joinCutVertices(boundary, concave);
  const edgesAt = new Map<number, Crease[]>();
  for (const edge of concave) {
    addTo(edgesAt, placeOf(edge.from), edge);
    addTo(edgesAt, placeOf(edge.to), edge);
  }

  const corners: Crease[] = [];
  for (const [vertex, own] of edgesAt) {
    if (own.length < 3 && !own.every(isSharp)) continue;
    const start = vectorAt(boundary.positions, vertex);
    // Along a cut, each side has its own copy of an edge.
    const incident: IncidentEdge[] = [];
    for (const edge of own) {
      const end = vectorAt(boundary.positions, placeOf(edge.from) === vertex ? edge.to : edge.from);
      const direction = unitOf(subtract(end, start));
      const isNew = incident.every((other) => dot(other.direction, direction) < SAME_DIRECTION);
      if (isNew && placeOf(edge.from) !== placeOf(edge.to)) incident.push({ edge, direction });
    }
    const corner = { from: vertex, to: vertex, face: own[0].face, other: -1, isConcave: true };
    if (incident.length >= 3) corners.push({ ...corner, ...coneAround(boundary, incident) });

    const [first, second, third] = incident.filter(({ edge }) => isSharp(edge));
    const angle = second && !third ? angleOf(dot(first.direction, second.direction)) : Math.PI;
    if (angle > Math.PI - SHARP_TURN) continue;
    const axis = unitOf(advance(first.direction, second.direction, 1));
    const spread = angle / 2 + EDGE_SLOPE;
    corners.push({ ...corner, axis, spread, bend: [first.edge, second.edge] });
  }
  return corners;
}

const SAME_DIRECTION = Math.cos(DIRECTION_ERROR);

/**
 * Whether a face is one of a corner's own: whether the faces around the corner lead to it, edge by
 * edge. Edges are matched by their directions, because faces that were cut share no vertices.
 */
export function isFaceOfCorner(
  boundary: Boundary,
  corner: Crease,
  face: number,
  reach: number,
): boolean {
  const start = vectorAt(boundary.positions, corner.from);
  const edgesOf = (own: number): Vec3[] =>
    readFace(boundary, own, blankCorners())
      .filter((end) => distanceBetween(start, end) > reach)
      .map((end) => unitOf(subtract(end, start)));
  const around = boundary.facesAt(corner.face, start, reach);
  const edgesAround = around.map(edgesOf);
  const reached = new Set([corner.face]);
  for (const own of reached) {
    const edges = edgesOf(own);
    const isShared = (edge: Vec3): boolean => edges.some((it) => dot(it, edge) >= SAME_DIRECTION);
    around.forEach((other, at) => edgesAround[at].some(isShared) && reached.add(other));
  }
  return reached.has(face);
}

/** A wall leaves a point in a mixture of the inward normals of the faces along its edges. */
function coneAround(
  { normals }: Boundary,
  incident: IncidentEdge[],
): Pick<Crease, 'axis' | 'spread'> {
  const faces = incident.flatMap(({ edge }) => [edge.face, edge.other]);
  const inward = faces.map((face) => negate(vectorAt(normals, face)));
  const axis = unitOf(inward.reduce((sum, own) => advance(sum, own, 1)));
  const spread = inward.reduce((most, own) => Math.max(most, angleOf(dot(axis, own))), 0);
  // A cone of more than a right angle is not convex, and need not hold those mixtures.
  return { axis, spread: spread < Math.PI / 2 ? spread : Math.PI };
}

/** Each face that was cut has new vertices of its own. This gives those at one place one number. */
function joinCutVertices(boundary: Boundary, edges: Crease[]): (vertex: number) => number {
  const { positions, surface } = boundary;
  if (positions.length === surface.positions.length) return (vertex) => vertex;
  const sets = new DisjointSets(positions.length / 3);
  const ends = [...new Set(edges.flatMap(({ from, to }) => [from, to]))];
  forEachNearPair(positions, ends, 2 * largestToleranceOf(surface), (a, b) => sets.join(a, b));
  return (vertex) => sets.leaderOf(vertex);
}

/** The convex corners that are so pointed that walls from their faces do not cover them. */
export function findTips(boundary: Boundary, edges: Crease[]): Crease[] {
  const { faces, normals, positions } = boundary;
  const axes = new Float64Array(positions.length);
  const faceAt = new Int32Array(positions.length / 3).fill(-1);
  faces.forEach((vertex, corner) => {
    const face = faceOfEdge(corner);
    if (!boundary.isSliver(face)) faceAt[vertex] = face;
    for (let axis = 0; axis < 3; axis++) axes[3 * vertex + axis] -= normals[3 * face + axis];
  });
  for (const { from, to, isConcave } of edges) if (isConcave) faceAt[from] = faceAt[to] = -1;

  const [axis, normal] = [blankVector(), blankVector()];
  const spreads = new Float64Array(faceAt.length);
  faces.forEach((vertex, corner) => {
    if (faceAt[vertex] < 0 || boundary.isSliver(faceOfEdge(corner))) return;
    vectorAt(normals, faceOfEdge(corner), normal);
    const angle = angleOf(-dot(unitOf(vectorAt(axes, vertex, axis)), normal));
    spreads[vertex] = Math.max(spreads[vertex], angle < Math.PI / 2 ? angle : Math.PI);
  });

  const tips: Crease[] = [];
  spreads.forEach((spread, vertex) => {
    if (spread <= WALL_ANGLE) return;
    const corner = { from: vertex, to: vertex, face: faceAt[vertex], other: -1, isConcave: false };
    tips.push({ ...corner, axis: unitOf(vectorAt(axes, vertex)), spread });
  });
  return tips;
}
