import { boxAround, type Box } from '../../geometry/box.js';
import { heightOver, zeroBetween, type Plane } from '../../geometry/polygon.js';
import { negate, type Vec3 } from '../../geometry/vector.js';

/**
 * A convex polytope. Exactly three planes meet at each corner, so two corners are the ends of an
 * edge if they share two planes.
 */
export class Polytope {
  /** @param planesAt For each corner, its planes. Their normals point inward. */
  private constructor(
    readonly corners: Vec3[],
    private readonly planesAt: Plane[][],
  ) {}

  static fromBox({ min, max }: Box): Polytope {
    const axes = [0, 1, 2];
    const sides = axes.map((axis) => [
      { point: min, normal: [0, 0, 0].with(axis, 1) as Vec3 },
      { point: max, normal: [0, 0, 0].with(axis, -1) as Vec3 },
    ]);
    const planesAt = Array.from({ length: 8 }, (_, corner) =>
      axes.map((axis) => sides[axis][(corner >> axis) & 1]),
    );
    const corners = planesAt.map((planes) => axes.map((axis) => planes[axis].point[axis]) as Vec3);
    return new Polytope(corners, planesAt);
  }

  planes(): Plane[] {
    const planes: Plane[] = [];
    for (const three of this.planesAt) {
      for (const plane of three) if (!planes.includes(plane)) planes.push(plane);
    }
    return planes;
  }

  /** Whether it reaches further than `margin` from a plane on both sides. */
  straddles(plane: Plane, margin: number): boolean {
    let [isAbove, isBelow] = [false, false];
    for (const corner of this.corners) {
      const height = heightOver(plane, corner);
      isAbove ||= height > margin;
      isBelow ||= height < -margin;
    }
    return isAbove && isBelow;
  }

  /** The part in front of a plane. It may lose a layer that is no thicker than `margin`. */
  clip(plane: Plane, margin: number): Polytope | null {
    const heights = clearOfZero(
      this.corners.map((corner) => heightOver(plane, corner)),
      margin,
    );
    const corners: Vec3[] = [];
    const planesAt: Plane[][] = [];
    this.corners.forEach((corner, at) => {
      if (heights[at] <= 0) return;
      corners.push(corner);
      planesAt.push(this.planesAt[at]);
      const [a, b, c] = this.planesAt[at];
      this.corners.forEach((other, to) => {
        if (heights[to] > 0) return;
        const theirs = this.planesAt[to];
        const [hasA, hasB] = [theirs.includes(a), theirs.includes(b)];
        if (hasA === hasB ? !hasA : !theirs.includes(c)) return;
        corners.push(zeroBetween(corner, heights[at], other, heights[to]));
        planesAt.push([hasA ? a : c, hasB ? b : c, plane]);
      });
    });
    return corners.length > 0 ? new Polytope(corners, planesAt) : null;
  }

  split(plane: Plane, margin: number): Polytope[] {
    const opposite = { point: plane.point, normal: negate(plane.normal) };
    return [this.clip(plane, margin), this.clip(opposite, margin)].filter((half) => half !== null);
  }

  /** The plane that halves the longest side of its box. */
  middlePlane(): Plane {
    const { min, max } = boxAround(this.corners);
    const sides = max.map((high, axis) => high - min[axis]);
    return {
      point: min.map((low, axis) => low + sides[axis] / 2) as Vec3,
      normal: [0, 0, 0].with(sides.indexOf(Math.max(...sides)), 1) as Vec3,
    };
  }
}

/**
 * Lowers some heights by up to `margin`, so that none is near zero. If a plane passed through corners,
 * rounding could put them on sides that no plane can, and the edges would multiply with each cut.
 */
function clearOfZero(heights: number[], margin: number): number[] {
  const near = heights.filter((height) => height > 0 && height < margin).sort((a, b) => a - b);
  let [below, widest, middle] = [0, 0, 0];
  for (const above of [...near, margin]) {
    if (above - below > widest) [widest, middle] = [above - below, (above + below) / 2];
    below = above;
  }
  return heights.map((height) => height - middle);
}
