import { PositionTable, vectorAt } from '../../geometry/position-table.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import { dot, reach, subtract, type Vec3 } from '../../geometry/vector.js';
import type { PlaneAxes } from './cutting-plane.js';
import { dropResidue } from './residue.js';

/** A straight piece of outline between two nodes. Its face's winding puts the solid on its left. */
export interface Link {
  from: number;
  to: number;
  /** No face is there: it closes a gap that is wider than the resolution. */
  isBridge?: boolean;
}

/** The same for both directions. Exact while there are fewer than 2²⁶ nodes. */
export const keyOf = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);

/** Adds each link to the set, or takes out the one that is there between the same nodes. */
export function toggleLinks(set: Map<number, Link>, links: Link[]): Map<number, Link> {
  for (const link of links) {
    const key = keyOf(link.from, link.to);
    if (!set.delete(key)) set.set(key, link);
  }
  return set;
}

/** The distinct points of a section, numbered, with where each lies in the plane. */
export class Sketch {
  /** From the first node, so that a site far from zero keeps its digits. */
  readonly x: number[] = [];
  readonly y: number[] = [];
  /** Lengths under this are what rounding leaves of nothing. */
  blur = 0;
  /** Of the parts that were cut. */
  resolution = 0;
  private readonly table = new PositionTable();
  private origin: Vec3 | undefined;

  constructor(private readonly axes: PlaneAxes) {}

  nodeAt(point: Vec3): number {
    const node = this.table.indexOf(...dropResidue([...point]));
    if (node === this.x.length) {
      const offset = subtract(point, (this.origin ??= [...point]));
      this.x.push(dot(offset, this.axes.right));
      this.y.push(dot(offset, this.axes.up));
      this.blur = Math.max(this.blur, 8 * ROUNDOFF * reach(point));
    }
    return node;
  }

  pointOf(node: number): Vec3 {
    return vectorAt(this.table.positions, node);
  }

  distance(a: number, b: number): number {
    return Math.sqrt((this.x[a] - this.x[b]) ** 2 + (this.y[a] - this.y[b]) ** 2);
  }

  /** Twice the area of a triangle, positive if it runs counter-clockwise. */
  turn(a: number, b: number, c: number): number {
    const { x, y } = this;
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }
}
