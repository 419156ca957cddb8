import { PositionTable, vectorAt } from '../../geometry/position-table.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import { dot, maxNorm, subtract, type Vec3 } from '../../geometry/vector.js';
import type { PlaneAxes } from './cutting-plane.js';
import { snapNearZero } from './snap-near-zero.js';

/** A straight piece of outline between two nodes. Its face's winding puts the solid on its left. */
export interface Link {
  from: number;
  to: number;
  /** No face is there: it closes a gap that is wider than the resolution. */
  isBridge?: boolean;
}

/** A key for the undirected link between two nodes. It is exact for fewer than 2²⁶ nodes. */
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
export class NodeTable {
  /**
   * Plane coordinates relative to the first node, so that a model far from zero keeps its
   * precision.
   */
  readonly x: number[] = [];
  readonly y: number[] = [];
  /** A length below this may be only float64 rounding error. */
  roundingError = 0;
  /** The largest resolution of the parts that were cut. */
  resolution = 0;
  private readonly positionTable = new PositionTable();
  private origin: Vec3 | undefined;

  constructor(private readonly axes: PlaneAxes) {}

  nodeAt(point: Vec3): number {
    const node = this.positionTable.indexOf(...snapNearZero([...point]));
    if (node === this.x.length) {
      const offset = subtract(point, (this.origin ??= [...point]));
      this.x.push(dot(offset, this.axes.right));
      this.y.push(dot(offset, this.axes.up));
      this.roundingError = Math.max(this.roundingError, 8 * ROUNDOFF * maxNorm(point));
    }
    return node;
  }

  pointOf(node: number): Vec3 {
    return vectorAt(this.positionTable.positions, node);
  }

  distance(a: number, b: number): number {
    return Math.sqrt((this.x[a] - this.x[b]) ** 2 + (this.y[a] - this.y[b]) ** 2);
  }

  /** Twice the area of a triangle, positive if it runs counter-clockwise. */
  signedDoubleArea(a: number, b: number, c: number): number {
    const { x, y } = this;
    return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
  }
}
