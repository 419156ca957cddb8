// A sphere first touches a polytope at a corner, along an edge or on a face. Here the sphere moves from
// zero along the z axis, which makes each of the three a small problem in the xy plane. The solids that
// they stand for overlap, so a path that rounding takes past one of them meets its neighbour.

import { blankVector, type Vec3 } from '../vector.js';

/** Keeps the earliest impact among the features that it is given. Made to be reused. */
export class SphereImpact {
  radius = NaN;
  /**
   * The radius plus a bound on rounding. A path that passes a corner or an edge within this touches it.
   * Otherwise a path that is tangent to an edge could slip in under a face that rises from it.
   */
  outerRadius = NaN;
  /** The z of the sphere's centre at the impact, or Infinity if there is none so far. */
  distance = NaN;
  /** From the polytope toward the sphere. */
  readonly normal = blankVector();

  tryCorner(corner: Vec3): void {
    const { radius, outerRadius, normal } = this;
    const squaredOffset = corner[0] * corner[0] + corner[1] * corner[1];
    if (squaredOffset > outerRadius * outerRadius) return;
    const halfChord = Math.sqrt(Math.max(radius * radius - squaredOffset, 0));
    if (!(corner[2] - halfChord < this.distance)) return;
    this.distance = corner[2] - halfChord;
    normal[0] = -corner[0] / radius;
    normal[1] = -corner[1] / radius;
    normal[2] = -halfChord / radius;
  }

  tryEdge(start: Vec3, end: Vec3): void {
    const { radius, outerRadius, normal } = this;
    const x = end[0] - start[0];
    const y = end[1] - start[1];
    const z = end[2] - start[2];
    const squaredWidth = x * x + y * y;
    const moment = start[0] * y - start[1] * x;
    if (!(moment * moment < outerRadius * outerRadius * squaredWidth)) return;

    // The path passes the edge's line at `offset`. The sphere touches the line `halfChord` before that.
    const width = Math.sqrt(squaredWidth);
    const length = Math.sqrt(squaredWidth + z * z);
    const offset = moment / width;
    const halfChord = Math.sqrt(Math.max(radius * radius - offset * offset, 0));
    const along =
      -(start[0] * x + start[1] * y) / squaredWidth - (halfChord * z) / (width * length);
    // Derived from `along`, the distance stays on the edge even if that nearly follows the path.
    const distance = start[2] + along * z - halfChord * (width / length);
    if (!(along >= 0 && along <= 1 && distance < this.distance)) return;
    this.distance = distance;
    normal[0] = ((halfChord * z * x) / length - offset * y) / (width * radius);
    normal[1] = ((halfChord * z * y) / length + offset * x) / (width * radius);
    normal[2] = (-halfChord * width) / (length * radius);
  }

  /** The triangle abc, or the parallelogram that has the sides ab and ac. */
  tryFace(a: Vec3, b: Vec3, c: Vec3, isTriangle: boolean): void {
    const { radius, normal } = this;
    const abX = b[0] - a[0];
    const abY = b[1] - a[1];
    const abZ = b[2] - a[2];
    const acX = c[0] - a[0];
    const acY = c[1] - a[1];
    const acZ = c[2] - a[2];
    const crossX = abY * acZ - abZ * acY;
    const crossY = abZ * acX - abX * acZ;
    const area = abX * acY - abY * acX;
    const length = (area > 0 ? -1 : 1) * Math.sqrt(crossX * crossX + crossY * crossY + area * area);
    const x = (-radius * crossX) / length - a[0];
    const y = (-radius * crossY) / length - a[1];

    // Solved by elimination, so that the weights describe the point even on a sliver.
    const weightC = (abX * y - abY * x) / area;
    const weightB =
      ((x - weightC * acX) * abX + (y - weightC * acY) * abY) / (abX * abX + abY * abY);
    const farthest = isTriangle ? weightB + weightC : Math.max(weightB, weightC);
    const distance = a[2] + weightB * abZ + weightC * acZ + radius * (area / length);
    if (!(weightB >= 0 && weightC >= 0 && farthest <= 1 && distance < this.distance)) return;
    this.distance = distance;
    normal[0] = crossX / length;
    normal[1] = crossY / length;
    normal[2] = area / length;
  }
}
