import { sphere, type SceneTree, type Vec3 } from 'boxwood-bvh';
import { goesStraight, LEAST_BEND } from 'boxwood-bvh/plan';
import { Line3, Vector3 } from 'three';

/** The ends of each side of a triangle, of a segment, or of a point taken twice. */
export function sidesOfPrimitive(corners: Vec3[]): Vec3[][] {
  if (corners.length < 3) return [[corners[0], corners.at(-1)!]];
  return corners.map((corner, at) => [corner, corners[(at + 1) % 3]]);
}

const vectorOf = (point: Vec3): Vector3 => new Vector3(...point);

/**
 * Tells the edges and corners of a shape from those that only its triangulation has. Neighbours are
 * found by position, so they need not share vertices.
 */
export class MeshFeatures {
  private readonly bends = new Map<string, number>();

  constructor(
    private readonly tree: SceneTree,
    private readonly resolution: number,
  ) {}

  /**
   * How far the surface bends at a side of a primitive, in radians. It is 0 within a flat face, and π
   * where a part ends or branches.
   */
  bendAt(ends: Vec3[]): number {
    const key = ends.map(String).sort().join(' ');
    if (!this.bends.has(key)) this.bends.set(key, this.measureBend(ends));
    return this.bends.get(key)!;
  }

  /** Whether a vertex is more than a point along one straight edge. */
  isCorner(vertex: Vec3): boolean {
    const isHere = (end: Vec3): boolean =>
      vectorOf(end).distanceTo(vectorOf(vertex)) <= this.resolution;
    const sides = this.primitivesAt(vertex).flatMap((id) =>
      sidesOfPrimitive(this.tree.corners(id)),
    );
    const farEnds = sides
      .filter((ends) => ends.filter(isHere).length === 1 && this.bendAt(ends) > 0)
      .map((ends) => ends.find((end) => !isHere(end))!);
    const isOpposite = (a: Vec3, b: Vec3): boolean => goesStraight(a, vertex, b, this.resolution);
    const [first] = farEnds;
    const second = farEnds.find((end) => isOpposite(first, end));
    return !second || farEnds.some((end) => !isOpposite(first, end) && !isOpposite(second, end));
  }

  private primitivesAt(point: Vec3): number[] {
    return this.tree.intersectedIds(sphere(point, this.resolution));
  }

  private measureBend([from, to]: Vec3[]): number {
    const { tree, resolution } = this;
    const line = new Line3(vectorOf(from), vectorOf(to));
    // Avoid the midpoint, where a more finely meshed neighbour is most likely to have a vertex.
    const spot = line.at(Math.SQRT1_2, new Vector3());
    const offsetOf = (corner: Vec3): Vector3 =>
      vectorOf(corner).sub(line.closestPointToPoint(vectorOf(corner), false, new Vector3()));

    // For each triangle that has a side along the line, the way across to its third corner.
    const tangents: Vector3[] = [];
    const instances = new Set<number>();
    for (const id of line.distance() > resolution ? this.primitivesAt(spot.toArray()) : []) {
      const corners = tree.corners(id);
      if (corners.length < 3) return Math.PI;
      const offsets = corners.map(offsetOf).filter((offset) => offset.length() > resolution);
      if (offsets.length !== 1) continue;
      tangents.push(offsets[0]);
      instances.add(tree.locate(id).instance);
    }

    // A face may be there twice, once for each of its sides.
    const [first] = tangents;
    const others = tangents.filter((tangent) => tangent.angleTo(first) > LEAST_BEND);
    const isBranching = others.some((tangent) => tangent.angleTo(others[0]) > LEAST_BEND);
    if (others.length === 0 || isBranching || instances.size > 1) return Math.PI;
    const bend = Math.PI - first.angleTo(others[0]);
    // Rounding tilts a narrow triangle by more than a wide one.
    const tilt = resolution / Math.min(first.length(), others[0].length());
    return bend > Math.max(LEAST_BEND, tilt) ? bend : 0;
  }
}
