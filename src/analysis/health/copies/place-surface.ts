import { emptyBox, growBox } from '../../../geometry/box.js';
import { blankCorners } from '../../../geometry/corners.js';
import { determinant } from '../../../geometry/matrix.js';
import { vectorAt } from '../../../geometry/position-table.js';
import { distanceBetween } from '../../../geometry/vector.js';
import type { MeshPrimitives } from '../../../tree/primitives/mesh-primitives.js';
import { isTooOpen, type Shell } from '../../../tree/surface/shells.js';
import type { Surface } from '../../../tree/surface/surface.js';
import { areaNormal, faceOfEdge, readFace, weld } from '../../../tree/surface/welded-mesh.js';
import { placeVertices } from '../../../tree/surface/world-mesh.js';
import type { AnyTree } from '../../any-tree.js';
import { crossingsOf } from '../../surface-of.js';
import type { JudgedPart } from './find-copies.js';

/**
 * Returns a function that makes the surface of a copy from that of one instance. The two share all
 * their adjacency. Positions, boxes and areas are the copy's own.
 */
export function surfacePlacer(tree: AnyTree, original: Surface): (copy: JudgedPart) => Surface {
  const [{ tree: mesh, matrix }] = original.parts;
  const own = weld(mesh.primitives as MeshPrimitives).positions;
  const joins = joinsOf(original);
  const shellVertices = verticesOfShells(original);

  return ({ part, weld }) => {
    const positions = new Float64Array(own.length);
    placeVertices(own, part.matrix, positions);
    const ids = new Uint32Array(mesh.size);
    for (let face = 0; face < ids.length; face++) ids[face] = part.firstId + face;
    const joinedCorners = gapsOf(joins, positions).filter((gap) => gap > 0).length;
    const placed = {
      ...original,
      parts: [part],
      weldDistances: [weld],
      positions,
      ids,
      joinedCorners,
    };
    const shells = measureShells(
      placed,
      shellVertices,
      determinant(part.matrix) / determinant(matrix),
    );
    return { ...placed, shells, crossingsFrom: crossingsOf(tree, placed) };
  };
}

/** Each vertex that was merged into another, and that other. */
export function joinsOf({ faces, storedFaces }: Surface): Map<number, number> {
  const joins = new Map<number, number>();
  for (let corner = 0; faces !== storedFaces && corner < faces.length; corner++) {
    if (faces[corner] !== storedFaces[corner]) joins.set(storedFaces[corner], faces[corner]);
  }
  return joins;
}

export const gapsOf = (joins: Map<number, number>, positions: Float64Array): number[] =>
  [...joins].map(([from, to]) =>
    distanceBetween(vectorAt(positions, from), vectorAt(positions, to)),
  );

function verticesOfShells({ faces, shells, shellOf }: Surface): number[][] {
  const vertices = shells.map(() => new Set<number>());
  faces.forEach((vertex, corner) => vertices[shellOf[faceOfEdge(corner)]]?.add(vertex));
  return vertices.map((own) => [...own]);
}

function measureShells(surface: Surface, shellVertices: number[][], volumeFactor: number): Shell[] {
  const { positions, shellOf, facing } = surface;
  const [point, normal] = blankCorners();
  const corners = blankCorners();
  const areas = new Float64Array(shellVertices.length);
  const openings = new Float64Array(3 * areas.length);
  for (let face = 0; face < shellOf.length; face++) {
    const shell = shellOf[face];
    if (shell < 0) continue;
    areas[shell] += areaNormal(readFace(surface, face, corners), normal);
    for (let axis = 0; axis < 3; axis++) openings[3 * shell + axis] += facing[face] * normal[axis];
  }
  return surface.shells.map((shell, at) => {
    const bounds = emptyBox();
    for (const vertex of shellVertices[at]) growBox(bounds, vectorAt(positions, vertex, point));
    const placed = { ...shell, bounds, area: areas[at], volume: shell.volume * volumeFactor };
    return { ...placed, isSheet: isTooOpen(placed, vectorAt(openings, at)) };
  });
}
