import type { NearestShape, OverlapShape } from '../../geometry/culling-shape.js';
import {
  invertMatrix,
  maxScaleOf,
  pullBackNormal,
  transformDirection,
  transformPoint,
} from '../../geometry/matrix.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import { blankVector, maxAbs, maxNorm, type Vec3 } from '../../geometry/vector.js';

const position = blankVector();
const direction = blankVector();

/** Takes a query from world space into an instance's own space, where the kernel culls for it. */
export class Placement {
  /** No world length grows by more than this factor in the mesh's space. */
  readonly maxScale: number = NaN;
  /** At least the matrix's largest scale divided by its smallest. Infinite if it flattens the mesh. */
  readonly anisotropy: number = NaN;
  private readonly inverse: Float64Array | null;

  /** @param extent The largest absolute coordinate of the mesh, in its own space. */
  constructor(
    private readonly matrix: Float64Array,
    readonly firstId: number,
    private readonly extent: number,
  ) {
    this.inverse = invertMatrix(matrix);
    this.maxScale = this.inverse ? maxScaleOf(this.inverse) : Infinity;
    this.anisotropy = this.inverse ? this.maxScale * maxScaleOf(matrix) : Infinity;
  }

  /** The result is valid until the next call. */
  localPosition(shape: NearestShape | OverlapShape): Vec3 {
    return transformPoint(this.inverse!, shape.position, position);
  }

  /** Returns a plane's normal or a ray's direction. The result is valid until the next call. */
  localVector({ type, vector }: { type: string; vector: Vec3 }): Vec3 {
    if (type === 'plane') return pullBackNormal(this.matrix, vector);
    return transformDirection(this.inverse!, vector, direction);
  }

  /** Bounds, in the mesh's space, the rounding of the transformed corners and of the query. */
  roundingError(shape: NearestShape | OverlapShape): number {
    const { matrix, anisotropy, maxScale, extent } = this;
    const worldExtent = maxNorm(shape.position) + maxAbs(matrix[12], matrix[13], matrix[14]);
    return 64 * ROUNDOFF * anisotropy ** 2 * (maxScale * worldExtent + extent);
  }
}
