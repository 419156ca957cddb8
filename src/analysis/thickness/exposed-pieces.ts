// Where solids of one body overlap or touch, only part of their faces bounds the material. Each
// face is cut along those that pass through it, and a piece is kept if there is no material in
// front of it.

import { blankCorners } from '../../geometry/corners.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { addTo } from '../../geometry/multimap.js';
import {
  centreOf,
  clipToTriangle,
  planeOf,
  splitPolygon,
  type Polygon,
} from '../../geometry/polygon.js';
import { advance, blankVector } from '../../geometry/vector.js';
import { outwardNormal, type Surface } from '../../tree/surface/surface.js';
import { faceOfEdge, leastHeightOf, readFace } from '../../tree/surface/welded-mesh.js';
import { penetrationDepth } from '../triangle-contact.js';
import { walkNearPairsAmong } from '../near-pairs.js';
import { largestToleranceOf, toleranceBetween } from '../surface-of.js';
import { layersAt } from './bodies.js';

/** For each face that is wholly or partly buried, the pieces that are not. */
export function exposedPieces(surface: Surface, bodyOf: Int32Array): Map<number, Polygon[]> {
  const pieces = new Map<number, Polygon[]>();
  const faces = facesOfSeveralSolids(surface, bodyOf);
  if (faces.length === 0) return pieces;
  const isExposed = (face: number, piece: Polygon): boolean => {
    const normal = outwardNormal(surface, face, blankVector());
    const before = advance(centreOf(piece), normal, 2 * toleranceBetween(surface, face));
    return layersAt(surface, bodyOf, surface.shellOf[face], before) === 0;
  };

  const cutters = findCutters(surface, bodyOf, faces);
  for (const [face, own] of cutters) {
    const all = cutFace(surface, face, own);
    const kept = all.filter((piece) => isExposed(face, piece));
    if (kept.length < all.length) pieces.set(face, kept);
  }
  const cornersOf = (face: number): Polygon => readFace(surface, face, blankCorners());
  for (const region of regionsBetween(surface, faces, cutters)) {
    const heights = region.map((face) => leastHeightOf(readFace(surface, face, blankCorners())));
    const widest = region[heights.indexOf(heights.reduce((a, b) => Math.max(a, b)))];
    if (!isExposed(widest, cornersOf(widest))) for (const face of region) pieces.set(face, []);
  }
  return pieces;
}

/** The faces of the closed shells of each body that has more than one solid. */
function facesOfSeveralSolids({ shells, shellOf }: Surface, bodyOf: Int32Array): number[] {
  const solidsOf = new Uint32Array(shells.length);
  shells.forEach(({ isClosed, volume }, shell) => {
    if (isClosed && volume > 0) solidsOf[bodyOf[shell]]++;
  });
  const faces: number[] = [];
  shellOf.forEach((shell, face) => {
    if (shell >= 0 && shells[shell].isClosed && solidsOf[bodyOf[shell]] > 1) faces.push(face);
  });
  return faces;
}

/** For each face, those of the body's other shells that touch or cross it. */
function findCutters(surface: Surface, bodyOf: Int32Array, faces: number[]): Map<number, number[]> {
  const { shellOf } = surface;
  const cutters = new Map<number, number[]>();
  const [a, b] = [blankCorners(), blankCorners()];
  const visit = (first: number, second: number): boolean => {
    if (shellOf[first] === shellOf[second]) return false;
    if (bodyOf[shellOf[first]] !== bodyOf[shellOf[second]]) return false;
    const floor = -toleranceBetween(surface, first, second);
    if (
      penetrationDepth(readFace(surface, first, a), readFace(surface, second, b), floor) >= floor
    ) {
      addTo(cutters, first, second);
      addTo(cutters, second, first);
    }
    return false;
  };
  walkNearPairsAmong(surface, faces, largestToleranceOf(surface), visit);
  return cutters;
}

/** Splits a face into pieces that no cutter passes through. */
function cutFace(surface: Surface, face: number, cutters: number[]): Polygon[] {
  const tolerance = toleranceBetween(surface, face);
  const triangles = cutters
    .map((cutter) => readFace(surface, cutter, blankCorners()))
    .filter((triangle) => leastHeightOf(triangle) > tolerance);
  const done: Polygon[] = [];
  const waiting = [{ piece: readFace(surface, face, blankCorners()) as Polygon, triangles }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { piece } = next;
    const halvesBy = (triangle: Polygon): Polygon[] | null =>
      splitPolygon(piece, planeOf(triangle), tolerance);
    const through = next.triangles.filter(
      (triangle) => halvesBy(triangle) && clipToTriangle(piece, triangle, tolerance).length > 0,
    );
    if (through.length === 0) done.push(piece);
    // Neighbours are listed together, so the one in the middle leaves about half on each side.
    for (const half of through.length > 0 ? halvesBy(through[through.length >> 1])! : []) {
      waiting.push({ piece: half, triangles: through });
    }
  }
  return done;
}

/** Groups the connected faces that nothing cuts. Each group is either all exposed or all buried. */
function regionsBetween(
  { rings }: Surface,
  faces: number[],
  cutters: Map<number, number[]>,
): number[][] {
  const whole = faces.filter((face) => !cutters.has(face));
  const placeOf = new Map(whole.map((face, place) => [face, place]));
  const sets = new DisjointSets(whole.length);
  whole.forEach((face, place) => {
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      sets.join(place, placeOf.get(faceOfEdge(rings[edge])) ?? place);
    }
  });
  return sets.groups().map((places) => places.map((place) => whole[place]));
}
