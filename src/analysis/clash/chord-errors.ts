// A mesher puts its vertices on the true surface. The facets of a shaft then lie within the shaft,
// but those of a hole stand out into the hole. So only concave faceting can make parts overlap.

import { blankCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, distanceBetween, dot, subtract } from '../../geometry/vector.js';
import { outwardNormal, type Surface } from '../../tree/surface/surface.js';
import {
  areaNormal,
  faceOfEdge,
  nextEdge,
  previousEdge,
  readFace,
} from '../../tree/surface/welded-mesh.js';
import { toleranceBetween } from '../surface-of.js';

/** A hole with eight sides is taken for round. One with six is taken as it is. */
const MAX_BEND = (46 * Math.PI) / 180;
/** A face that is this many times as wide as its neighbour is a flat beside a fillet. */
const MAX_WIDTH_RATIO = 4;
/** The estimate is exact for evenly divided circles. This allows for other curves and divisions. */
const SAFETY = 1.25;

const corners = blankCorners();
const [normal, otherNormal] = [blankVector(), blankVector()];

/** For each of a body's faces, how far it may stand out of the curved surface that it stands for. */
export function chordErrors(surface: Surface, faces: number[]): Float64Array {
  const { rings, faces: vertices } = surface;
  const edgesOf = (face: number): number[] =>
    [3 * face, 3 * face + 1, 3 * face + 2].filter(
      (edge) => rings[edge] !== edge && rings[rings[edge]] === edge,
    );
  const bends = new Map<number, number>();
  const bentVertices = new Set<number>();
  for (const edge of faces.flatMap(edgesOf)) {
    const bend = bendAt(surface, edge);
    if (bend === 0) continue;
    bends.set(edge, bend);
    if (bend > 0 && bend <= MAX_BEND)
      bentVertices.add(vertices[edge]).add(vertices[nextEdge(edge)]);
  }

  const errors = new Map<number, number>();
  for (const [edge, bend] of bends) {
    const sides = [edge, rings[edge]];
    // A single crease between two flats is a valley. A curve bends again at the next vertex.
    const isCurve = sides.some((side) => bentVertices.has(vertices[previousEdge(side)]));
    const [width, otherWidth] = sides.map((side) => widthOver(surface, side));
    if (bend < 0 || bend > MAX_BEND || !isCurve || width > MAX_WIDTH_RATIO * otherWidth) continue;
    // The bend is the mean of the arcs of the two faces, and each arc is in proportion to its chord.
    const arc = (2 * bend * width) / (width + otherWidth);
    const face = faceOfEdge(edge);
    errors.set(face, (errors.get(face) ?? 0) + (width / 2) * Math.tan(arc / 4));
  }

  // The two triangles of a flat quad are one facet, and only one of them may have the crease.
  return Float64Array.from(faces, (face) => {
    const halves = edgesOf(face)
      .filter((edge) => !bends.has(edge))
      .filter(
        (edge) => widthOver(surface, edge) <= MAX_WIDTH_RATIO * widthOver(surface, rings[edge]),
      )
      .map((edge) => faceOfEdge(rings[edge]));
    return SAFETY * Math.max(...[face, ...halves].map((own) => errors.get(own) ?? 0));
  });
}

/** The angle between the normals at an edge: positive if it is concave, and 0 if rounding explains it. */
function bendAt(surface: Surface, edge: number): number {
  const { positions, faces, rings } = surface;
  const other = rings[edge];
  outwardNormal(surface, faceOfEdge(edge), normal);
  outwardNormal(surface, faceOfEdge(other), otherNormal);
  const angle = Math.acos(Math.min(Math.max(dot(normal, otherNormal), -1), 1));
  const width = Math.min(widthOver(surface, edge), widthOver(surface, other));
  if (!(angle * width > toleranceBetween(surface, faceOfEdge(edge)))) return 0;
  const apex = vectorAt(positions, faces[previousEdge(other)]);
  return dot(subtract(apex, vectorAt(positions, faces[edge])), normal) > 0 ? angle : -angle;
}

/** The height of a half-edge's triangle over that edge. */
function widthOver(surface: Surface, edge: number): number {
  const area = areaNormal(readFace(surface, faceOfEdge(edge), corners), blankVector());
  return (2 * area) / distanceBetween(corners[edge % 3], corners[(edge + 1) % 3]);
}
