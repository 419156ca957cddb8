import { sphere } from '../geometry/queries.js';
import { readVector, type Dimensions, type Vec3, type VectorLike } from '../geometry/vector.js';
import { Queryable } from './queryable.js';
import { countOf, forEachPoint } from './search/batches.js';
import { adaptiveWinding, type Estimate } from './search/inside/winding-number.js';
import type { Hit } from './search/tree-source.js';
import { DECLINED } from './wasm/kernel-tree.js';

/**
 * A tree that can also tell inside from outside, for triangles in 3D and for segments in 2D. The
 * first such query after a build or a refit reads all the primitives.
 */
export abstract class Enclosing<D extends Dimensions = 3, Found = Hit<D>> extends Queryable<
  D,
  Found
> {
  /** How often the boundary wraps a point: about 1 inside, 0 outside, and between near a hole. */
  windingNumber(point: VectorLike): number {
    const position = readVector(point, this.source.dimensions, 'The point');
    return adaptiveWinding((estimate) => this.windingAt(position, estimate));
  }

  /**
   * Whether a point is on a primitive or enclosed by them. For a closed surface this is exact,
   * even if some faces are flipped. For one with holes it goes by an estimated winding number.
   */
  contains(point: VectorLike): boolean {
    const position = readVector(point, this.source.dimensions, 'The point');
    const direct = this.containsDirectly?.(position) ?? DECLINED;
    if (direct !== DECLINED) return direct;
    return this.intersects(sphere(point, 0)) || this.encloses(position);
  }

  /** The distance to the nearest primitive, negative inside. Infinity if there is none. */
  signedDistance(point: VectorLike): number {
    const distance = Math.sqrt(this.squaredDistance(point));
    return distance > 0 && this.contains(point) ? -distance : distance;
  }

  /** `contains` for many points: 3 numbers each, 2 in 2D. Returns 1 for each point inside, and 0 for the others. */
  containsPoints(points: ArrayLike<number>): Uint8Array {
    const { dimensions } = this.source;
    const areInside = new Uint8Array(countOf(points, dimensions, 'point'));
    forEachPoint(points, dimensions, (point, index) => {
      if (this.contains(point)) areInside[index] = 1;
    });
    return areInside;
  }

  /** `signedDistance` for many points: 3 numbers each, 2 in 2D. */
  signedDistances(points: ArrayLike<number>): Float64Array {
    const { distances } = this.closestPoints(points);
    forEachPoint(points, this.source.dimensions, (point, index) => {
      if (distances[index] > 0 && this.contains(point)) distances[index] *= -1;
    });
    return distances;
  }

  /** A faster way to answer `contains`, which may decline. @internal */
  protected containsDirectly?(point: Vec3): boolean | typeof DECLINED;

  /** For a point that is on no primitive. @internal */
  protected abstract encloses(point: Vec3): boolean;

  /** See `WindingField.at`. @internal */
  abstract windingAt(point: Vec3, estimate: Estimate): number;
}
