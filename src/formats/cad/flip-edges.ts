// Open CASCADE triangulates a face in its parameter space. On an extruded spline, that can leave long
// edges across the curve, which lie far from the surface however small the chord error. Their ends do
// lie on the surface, so flipping those edges towards the direction of the extrusion mends them.

import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, cross, dot, subtract, type Vec3 } from '../../geometry/vector.js';

/** The triangles of an extruded face tilt from its direction by less than this, as an RMS sine. */
const MAX_TILT = 0.05;
/** A flip may not turn a triangle by more than 45°, so it cannot fold the surface. */
const MIN_ALIGNMENT = Math.SQRT1_2;
/** A triangle that is lower than this share of its length has collinear corners. */
const MIN_ASPECT = 1e-5;

const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
const norm = (vector: Vec3): number => Math.sqrt(dot(vector, vector));

/**
 * If a face is an extrusion, flips each edge that lies more than `tolerance` from the other diagonal
 * of its two triangles and reaches further across the curve. Every flip shortens that reach, so the
 * flipping ends. The face's border is kept, so no crack opens.
 */
export function flipSaggingEdges(
  positions: number[],
  indices: number[],
  triangles: { first: number; last: number },
  tolerance: number,
): void {
  const face = new Face(positions, indices, triangles);
  const ruling = findRuling(face);
  if (!ruling) return;
  const pending = face.edges().filter(([a, b]) => a < b);
  for (let edge = pending.pop(); edge; edge = pending.pop()) {
    const [a, b] = edge;
    const [c, d] = [face.apexOf(a, b), face.apexOf(b, a)];
    if (c === undefined || d === undefined) continue;
    const [old, flipped] = [face.vector(a, b), face.vector(d, c)];
    if (norm(cross(flipped, ruling)) >= norm(cross(old, ruling))) continue;
    // The face is known to be straight only over the length of the ruling.
    if (Math.abs(dot(flipped, ruling)) > (1 + MIN_ASPECT) * dot(ruling, ruling)) continue;
    const across = cross(old, flipped);
    if (Math.abs(dot(across, face.vector(a, c))) <= tolerance * norm(across)) continue;
    const isSound = (normal: Vec3): boolean =>
      norm(normal) > MIN_ASPECT * dot(flipped, flipped) &&
      dot(normal, across) > MIN_ALIGNMENT * norm(normal) * norm(across);
    if (!isSound(face.normal(a, d, c)) || !isSound(face.normal(b, c, d))) continue;
    if ((face.apexOf(c, d) ?? face.apexOf(d, c)) !== undefined) continue;
    face.flip(a, b, c, d);
    pending.push([a, d], [d, b], [b, c], [c, a]);
  }
}

/** The edge of the border that the whole face runs along, as a vector, if there is one. */
function findRuling(face: Face): Vec3 | undefined {
  // The rows of the normals' covariance, weighted by area. Each triangle is met at all three edges.
  const rows = [0, 1, 2].map((): Vec3 => [0, 0, 0]);
  const border: Vec3[] = [];
  let total = 0;
  for (const [a, b] of face.edges()) {
    if (face.apexOf(b, a) === undefined) border.push(face.vector(a, b));
    const normal = face.normal(a, b, face.apexOf(a, b)!);
    const area = norm(normal);
    total += area;
    for (let at = 0; area > 0 && at < 9; at++) {
      const [row, column] = [Math.floor(at / 3), at % 3];
      rows[row][column] += (normal[row] * normal[column]) / area;
    }
  }
  const squaredTiltOf = (edge: Vec3): number =>
    dot(edge, rows.map((row) => dot(row, edge)) as Vec3) / (total * dot(edge, edge));
  const candidates = border.filter((edge) => squaredTiltOf(edge) < MAX_TILT ** 2);
  const [straightest] = candidates.sort((u, v) => squaredTiltOf(u) - squaredTiltOf(v));
  const isParallel = (edge: Vec3): boolean =>
    norm(cross(edge, straightest)) <= MIN_ASPECT * norm(edge) * norm(straightest);
  return candidates.filter(isParallel).sort((u, v) => norm(v) - norm(u))[0];
}

/** The triangles of one face, by their directed edges. */
class Face {
  /** The corner at which each edge starts. */
  private readonly corners = new Map<number, number>();

  constructor(
    private readonly positions: number[],
    private readonly indices: number[],
    { first, last }: { first: number; last: number },
  ) {
    for (let triangle = first; triangle <= last; triangle++) {
      this.setTriangle(triangle, indices.slice(3 * triangle, 3 * triangle + 3));
    }
  }

  edges(): [number, number][] {
    const { indices } = this;
    return [...this.corners.values()].map((corner) => [
      indices[corner],
      indices[nextCorner(corner)],
    ]);
  }

  /** The third vertex of the triangle that has this edge. */
  apexOf(from: number, to: number): number | undefined {
    const corner = this.corners.get(this.keyOf(from, to));
    return corner === undefined ? undefined : this.indices[nextCorner(nextCorner(corner))];
  }

  /** Replaces the triangles a b c and b a d with those at the edge c d. */
  flip(a: number, b: number, c: number, d: number): void {
    const keys = [this.keyOf(a, b), this.keyOf(b, a)];
    const [left, right] = keys.map((key) => Math.floor(this.corners.get(key)! / 3));
    for (const key of keys) this.corners.delete(key);
    this.setTriangle(left, [a, d, c]);
    this.setTriangle(right, [b, c, d]);
  }

  /** Its length is twice the triangle's area. */
  normal(a: number, b: number, c: number): Vec3 {
    return cross(this.vector(a, b), this.vector(a, c));
  }

  vector(from: number, to: number): Vec3 {
    const { positions } = this;
    return subtract(
      vectorAt(positions, to, blankVector()),
      vectorAt(positions, from, blankVector()),
    );
  }

  private setTriangle(triangle: number, vertices: number[]): void {
    vertices.forEach((vertex, at) => {
      this.indices[3 * triangle + at] = vertex;
      this.corners.set(this.keyOf(vertex, vertices[(at + 1) % 3]), 3 * triangle + at);
    });
  }

  private keyOf(from: number, to: number): number {
    return from * this.positions.length + to;
  }
}
