import { blankCorners } from '../../geometry/corners.js';
import { addTo } from '../../geometry/multimap.js';
import { PositionTable } from '../../geometry/position-table.js';
import { hasArea } from '../../geometry/span.js';
import { vertexAt, type MeshPrimitives } from '../../tree/primitives/mesh-primitives.js';
import { NO_RING } from '../../tree/surface/edge-rings.js';
import type { Shell } from '../../tree/surface/shells.js';
import type { Surface } from '../../tree/surface/surface.js';
import { faceOfEdge, previousEdge, readFace } from '../../tree/surface/welded-mesh.js';
import { faceOfId } from '../../tree/surface/world-mesh.js';
import { toleranceBetween } from '../surface-of.js';

/** The ids of the faces without area, but for those that only rounding has flattened. */
export function degenerateFaces(surface: Surface): number[] {
  const stored = { positions: surface.positions, faces: surface.storedFaces };
  const corners = blankCorners();
  const flat: number[] = [];
  for (let face = 0; face < surface.ids.length; face++) {
    if (!hasArea(readFace(stored, face, corners))) flat.push(face);
  }

  // A file reader lists the faces that its own rounding flattened. For other meshes this is
  // inferred from the topology.
  const { parts, partOf, ids } = surface;
  const listed = parts.map(({ tree }) => (tree.primitives as MeshPrimitives).rounding?.flattened);
  const roundedFlat = flattenedByRounding(
    surface,
    flat.filter(
      (face) =>
        !listed[partOf[face]] &&
        toleranceBetween(surface, face) > 0 &&
        !repeatsIndex(surface, face),
    ),
  );
  listed.forEach((own, part) =>
    own?.forEach((id) => roundedFlat.add(faceOfId(surface, parts[part].firstId + id))),
  );
  return flat.filter((face) => !roundedFlat.has(face)).map((face) => ids[face]);
}

/** Whether a face uses one vertex index twice, which rounding cannot have caused. */
function repeatsIndex({ parts, partOf, ids }: Surface, face: number): boolean {
  const { tree, firstId } = parts[partOf[face]];
  const first = 3 * (ids[face] - firstId);
  const mesh = tree.primitives as MeshPrimitives;
  return new Set([0, 1, 2].map((corner) => vertexAt(mesh, first + corner))).size < 3;
}

/**
 * Finds the zero-area faces that rounding can explain. A sliver that was rounded to a line still
 * has a neighbour along each edge. An edge that was rounded to a point collapses both of its faces,
 * and other faces still use their corners.
 */
function flattenedByRounding({ faces, rings, positions }: Surface, flat: number[]): Set<number> {
  if (flat.length === 0) return new Set();
  const isInUse = new Uint8Array(positions.length / 3);
  faces.forEach((vertex, corner) => (isInUse[vertex] ||= Number(rings[corner] !== NO_RING)));
  const cornersOf = (face: number): number[] => [...faces.subarray(3 * face, 3 * face + 3)];
  const repeatedIn = (face: number): number => {
    const [a, b, c] = cornersOf(face);
    return a === b || a === c ? a : b;
  };
  const collapsedAt = new Map<number, number>();
  for (let face = 0; 3 * face < rings.length; face++) {
    if (rings[3 * face] !== NO_RING) continue;
    collapsedAt.set(repeatedIn(face), (collapsedAt.get(repeatedIn(face)) ?? 0) + 1);
  }
  const isPartOfSurface = (face: number): boolean =>
    rings[3 * face] === NO_RING
      ? collapsedAt.get(repeatedIn(face))! > 1 && cornersOf(face).every((at) => isInUse[at])
      : [0, 1, 2].every((side) => faceOfEdge(rings[3 * face + side]) !== face);
  return new Set(flat.filter(isPartOfSurface));
}

/**
 * The faces that have the vertices of an earlier one, in any order. Closed bodies that
 * touch may have faces in common; those count only if one body is wholly a copy of the other.
 */
export function duplicateFaces(surface: Surface): number[] {
  const { faces, rings, ids, shells, shellOf, partOf } = surface;
  const isShared = new Set(surface.sharedEdges.flat());
  const seen = new PositionTable();
  const alike: number[][] = [];
  for (let face = 0, edge = 0; face < ids.length; face++, edge += 3) {
    if (rings[edge] === NO_RING || rings[edge] === edge) continue;
    // If only one other face has its first edge, that is the copy or there is none.
    const isPaired = rings[rings[edge]] === edge && !isShared.has(edge);
    if (isPaired && faces[previousEdge(rings[edge])] !== faces[edge + 2]) continue;
    const [low, middle, high] = faces.slice(edge, edge + 3).sort();
    (alike[seen.indexOf(low, middle, high)] ??= []).push(face);
  }

  const found = new Set<number>();
  const copies = new Map<string, number[]>();
  for (const group of alike) {
    group.forEach((face, place) => {
      if (place === 0) return;
      const shell = shells[shellOf[face]];
      const earlier = group[place - 1];
      const other = shells[shellOf[earlier]];
      if (shell === other || !isBody(shell) || !isBody(other)) found.add(face);
      else if (partOf[face] === partOf[earlier] && !(shell.volume * other.volume < 0)) {
        addTo(copies, `${shellOf[earlier]} ${shellOf[face]}`, face);
      }
    });
  }
  for (const own of copies.values()) {
    if (own.length === shells[shellOf[own[0]]].faces) for (const face of own) found.add(face);
  }
  return [...found].sort((a, b) => a - b);
}

/** Two faces back to back are closed too, but enclose nothing. */
const isBody = ({ isClosed, faces }: Shell): boolean => isClosed && faces > 2;
