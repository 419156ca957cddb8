// An IGES assembly is often just a list of trimmed surfaces, solid after solid. Once those are welded
// into one mesh, solids that touch share edges and whole faces, and can no longer be told apart. The
// order of the faces still tells: a solid ends where every rim so far has met another.

import { boxAround } from '../../geometry/box.js';
import { centreOf } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { cross, distanceBetween, dot, subtract, type Vec3 } from '../../geometry/vector.js';

/** The triangles of one face of a CAD file. */
export interface FaceRange {
  first: number;
  last: number;
}

/** Two rims meet if they are this share of the mesh's size apart. IGES files hold about seven digits. */
const GAP = 1e-6;

/**
 * Divides a list of faces into runs that each close a solid. Faces that never close are the last run.
 * A closed run that faces inward may be a cavity, so it stays with the run before it.
 */
export function splitIntoSolids<Face extends FaceRange>(
  positions: number[],
  indices: number[],
  faces: Face[],
): Face[][] {
  const vertices = Array.from({ length: positions.length / 3 }, (_, at) => vectorAt(positions, at));
  const { min, max } = boxAround(vertices);
  const gap = GAP * distanceBetween(min, max);
  const unmet = new UnmetEdges(gap);
  const runs: Face[][] = [];
  let [start, volume] = [0, 0];
  faces.forEach((face, at) => {
    for (const [from, to] of rimOf(indices, face)) {
      const ends = [vertices[from], vertices[to]];
      if (distanceBetween(ends[0], ends[1]) > gap) unmet.toggle(centreOf(ends));
    }
    for (let triangle = face.first; triangle <= face.last; triangle++) {
      const [a, b, c] = [0, 1, 2].map((k) => subtract(vertices[indices[3 * triangle + k]], min));
      volume += dot(a, cross(b, c));
    }
    if (unmet.size > 0 && at < faces.length - 1) return;
    const run = faces.slice(start, at + 1);
    const mayBeCavity = unmet.size === 0 && volume <= 0 && runs.length > 0;
    runs.push(mayBeCavity ? runs.pop()!.concat(run) : run);
    [start, volume] = [at + 1, 0];
  });
  return runs;
}

/** The edges that only one of a face's triangles has. */
function rimOf(indices: number[], { first, last }: FaceRange): Iterable<[number, number]> {
  const rim = new Map<string, [number, number]>();
  for (let corner = 3 * first; corner < 3 * (last + 1); corner++) {
    const [from, to] = [indices[corner], indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
    if (!rim.delete(`${to} ${from}`)) rim.set(`${from} ${to}`, [from, to]);
  }
  return rim.values();
}

/** Edges that wait for their partner, by their middles. */
class UnmetEdges {
  private readonly cells = new Set<string>();

  constructor(private readonly gap: number) {}

  get size(): number {
    return this.cells.size;
  }

  /** Removes the edge that has this middle, or else adds one. */
  toggle(middle: Vec3): void {
    const [x, y, z] = middle.map((at) => Math.round(at / this.gap));
    // Rounding may have put the partner in a neighbouring cell.
    for (const dx of STEPS) {
      for (const dy of STEPS) {
        for (const dz of STEPS) if (this.cells.delete(`${x + dx} ${y + dy} ${z + dz}`)) return;
      }
    }
    this.cells.add(`${x} ${y} ${z}`);
  }
}

const STEPS = [0, -1, 1];
