import { invertMatrix, readAffineMatrix, readMatrix, type MatrixLike } from './matrix.js';
import { readVector, type VectorLike } from './vector.js';

export interface RayQuery {
  type: 'ray';
  origin: VectorLike;
  direction: VectorLike;
}

export interface LineQuery {
  type: 'line';
  origin: VectorLike;
  direction: VectorLike;
}

export interface SegmentQuery {
  type: 'segment';
  a: VectorLike;
  b: VectorLike;
}

export interface TriangleQuery {
  type: 'triangle';
  a: VectorLike;
  b: VectorLike;
  c: VectorLike;
}

export interface PlaneQuery {
  type: 'plane';
  point: VectorLike;
  normal: VectorLike;
}

/** A solid box. A bound may be infinite. If `min` is above `max`, the box is empty. */
export interface BoxQuery {
  type: 'box';
  min: VectorLike;
  max: VectorLike;
}

/** A solid sphere. */
export interface SphereQuery {
  type: 'sphere';
  center: VectorLike;
  radius: number;
}

/** All the points within `radius` of the segment from `a` to `b`. */
export interface CapsuleQuery {
  type: 'capsule';
  a: VectorLike;
  b: VectorLike;
  radius: number;
}

/** The points `p` with `normal · p + constant ≥ 0`, as in a three.js frustum. */
export interface HalfSpace {
  normal: VectorLike;
  constant: number;
}

/** The solid that lies in every one of the half-spaces. It need not be bounded. */
export interface ConvexQuery {
  type: 'convex';
  planes: readonly HalfSpace[];
}

/** The queries whose overlap with a primitive is a {@link Shape}. */
export type FlatQuery =
  RayQuery | LineQuery | SegmentQuery | TriangleQuery | PlaneQuery | BoxQuery | ConvexQuery;

/** A closed set to test primitives against. Plain data, so it crosses to workers. */
export type Query = FlatQuery | SphereQuery | CapsuleQuery;

/** What a query and a primitive share. A polygon is convex, with its corners in order. */
export interface Shape {
  type: 'point' | 'segment' | 'polygon';
  points: number[][];
}

/** The half-line from `origin` along `direction`, which may have any length but zero. */
export function ray(origin: VectorLike, direction: VectorLike): RayQuery {
  return { type: 'ray', origin, direction };
}

/** The whole line through `origin` along `direction`. */
export function line(origin: VectorLike, direction: VectorLike): LineQuery {
  return { type: 'line', origin, direction };
}

/** The segment from `a` to `b`. It may have no length. */
export function segment(a: VectorLike, b: VectorLike): SegmentQuery {
  return { type: 'segment', a, b };
}

/** A triangle. Without area, it is the segment or point that it covers. */
export function triangle(a: VectorLike, b: VectorLike, c: VectorLike): TriangleQuery {
  return { type: 'triangle', a, b, c };
}

/** The plane through `point` that is square to `normal`. In 2D it is a line. */
export function plane(point: VectorLike, normal: VectorLike): PlaneQuery {
  return { type: 'plane', point, normal };
}

/** A solid, axis-aligned box. */
export function box(min: VectorLike, max: VectorLike): BoxQuery {
  return { type: 'box', min, max };
}

/** A solid sphere, or a disc in 2D. */
export function sphere(center: VectorLike, radius: number): SphereQuery {
  return { type: 'sphere', center, radius };
}

/** A solid capsule: all the points within `radius` of the segment from `a` to `b`. */
export function capsule(a: VectorLike, b: VectorLike, radius: number): CapsuleQuery {
  return { type: 'capsule', a, b, radius };
}

/** The solid that lies within all of the given half-spaces. */
export function convex(planes: readonly HalfSpace[]): ConvexQuery {
  return { type: 'convex', planes };
}

/** What a camera sees, from its projection matrix times its view matrix (WebGL clip space). */
export function frustum(viewProjection: MatrixLike): ConvexQuery {
  return slabs(readMatrix(viewProjection), [-1, -1, -1], [1, 1, 1]);
}

/** A finite 3D box moved by an affine matrix. */
export function orientedBox(min: VectorLike, max: VectorLike, matrix: MatrixLike): ConvexQuery {
  const toBox = invertMatrix(readAffineMatrix(matrix));
  if (!toBox) throw new RangeError('The matrix of an oriented box must not flatten it');
  return slabs(toBox, readVector(min, 3, "The box's min"), readVector(max, 3, "The box's max"));
}

/** The points that a matrix takes into a box (Gribb and Hartmann 2001). */
function slabs(matrix: Float64Array, min: VectorLike, max: VectorLike): ConvexQuery {
  const side = (row: number, bound: number, sign: number): HalfSpace => {
    const [x, y, z, constant] = [0, 4, 8, 12].map(
      (column) => sign * (matrix[column + row] - bound * matrix[column + 3]),
    );
    return { normal: [x, y, z], constant };
  };
  return convex([0, 1, 2].flatMap((row) => [side(row, min[row], 1), side(row, max[row], -1)]));
}
