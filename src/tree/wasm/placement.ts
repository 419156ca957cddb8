import type { NearestShape, OverlapShape, SweptShape } from '../../geometry/culling-shape.js';
import {
  determinant,
  invertMatrix,
  maxScaleOf,
  pullBackNormal,
  transformDirection,
  transformPoint,
} from '../../geometry/matrix.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import { blankVector, maxAbs, maxNorm, type Vec3 } from '../../geometry/vector.js';
import {
  HALF_AXIS,
  HALF_SIZE,
  INVERSE_MATRIX,
  IS_PLACED,
  MATRIX,
  RADIUS,
  ROUNDING_ERROR,
  ROUNDING_SLOPE,
} from '../../kernel/mailbox.js';

const position = blankVector();
const direction = blankVector();

/** Takes a query from world space into an instance's own space, where the kernel culls for it. */
export class Placement {
  /** No world length grows by more than this factor in the mesh's space. */
  readonly maxScale: number = NaN;
  /** At least the matrix's largest scale divided by its smallest. Infinite if it flattens the mesh. */
  readonly anisotropy: number = NaN;
  readonly isMirrored: boolean;
  private readonly errorAtZero: number = NaN;
  private readonly errorSlope: number = NaN;
  private readonly inverse: Float64Array | null;

  /** @param extent The largest absolute coordinate of the mesh, in its own space. */
  constructor(
    readonly matrix: Float64Array,
    readonly firstId: number,
    extent: number,
  ) {
    this.isMirrored = determinant(matrix) < 0;
    this.inverse = invertMatrix(matrix);
    this.maxScale = this.inverse ? maxScaleOf(this.inverse) : Infinity;
    this.anisotropy = this.inverse ? this.maxScale * maxScaleOf(matrix) : Infinity;
    const relativeError = 64 * ROUNDOFF * this.anisotropy ** 2;
    this.errorSlope = relativeError * this.maxScale;
    this.errorAtZero =
      this.errorSlope * maxAbs(matrix[12], matrix[13], matrix[14]) + relativeError * extent;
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

  /** Replaces the solid in the mailbox by one that holds it, in the mesh's space. */
  moveSolid({ halfAxis, halfSize, radius }: SweptShape, mailbox: Float64Array): void {
    const inverse = this.inverse!;
    transformDirection(inverse, halfAxis, direction);
    for (let row = 0; row < 3; row++) {
      mailbox[HALF_AXIS + row] = direction[row];
      mailbox[HALF_SIZE + row] =
        Math.abs(inverse[row]) * halfSize[0] +
        Math.abs(inverse[row + 4]) * halfSize[1] +
        Math.abs(inverse[row + 8]) * halfSize[2];
    }
    mailbox[RADIUS] = radius * this.maxScale;
  }

  /** Bounds, in the mesh's space, the rounding of the transformed corners and of the query. */
  roundingError(shape: NearestShape | OverlapShape): number {
    return this.errorAtZero + this.errorSlope * maxNorm(shape.position);
  }

  /** Lets the kernel move rays and corners by itself, for direct queries. */
  writeTo(mailbox: Float64Array): void {
    mailbox[IS_PLACED] = 1;
    mailbox[ROUNDING_ERROR] = this.errorAtZero;
    mailbox[ROUNDING_SLOPE] = this.errorSlope;
    mailbox.set(this.matrix, MATRIX);
    mailbox.set(this.inverse!, INVERSE_MATRIX);
  }
}
