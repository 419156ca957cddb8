export type Vec3 = [x: number, y: number, z: number];

/** A vector as callers give it: `[x, y, z]`, or `[x, y]` in 2D. */
export type VectorLike = ArrayLike<number>;

export type Dimensions = 2 | 3;

/** The largest magnitude of a coordinate: the largest float32. */
export const MAX_COORDINATE = 3.4028234663852886e38;

/** A vector to write into. NaN makes the engine store doubles from the start. */
export const blankVector = (): Vec3 => [NaN, NaN, NaN];

export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export const negate = (a: Vec3): Vec3 => [-a[0], -a[1], -a[2]];

export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** `start + t × step`. */
export const advance = (start: Vec3, step: Vec3, t: number): Vec3 => [
  start[0] + t * step[0],
  start[1] + t * step[1],
  start[2] + t * step[2],
];

export function squaredDistanceBetween(a: Vec3, b: Vec3): number {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
}

export const distanceBetween = (a: Vec3, b: Vec3): number =>
  Math.sqrt(squaredDistanceBetween(a, b));

/** The direction as a unit vector. Zero stays zero. */
export function unitOf(a: Vec3): Vec3 {
  const length = Math.sqrt(dot(a, a)) || 1;
  return [a[0] / length, a[1] / length, a[2] / length];
}

/** Scales a vector to length 1 in place. Zero becomes NaN, and -0 becomes 0. */
export function normalize(a: Vec3): Vec3 {
  const length = Math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
  for (let axis = 0; axis < 3; axis++) a[axis] = a[axis] / length + 0;
  return a;
}

export function flip(a: Vec3): void {
  for (let axis = 0; axis < 3; axis++) a[axis] = 0 - a[axis];
}

export const equal = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

export const maxAbs = (x: number, y: number, z: number): number =>
  Math.max(Math.abs(x), Math.abs(y), Math.abs(z));

/** The largest magnitude of a component. Error bounds are stated in this norm. */
export const maxNorm = (a: Vec3): number => maxAbs(a[0], a[1], a[2]);

export function dominantAxis(a: Vec3): number {
  const largest = maxNorm(a);
  if (Math.abs(a[0]) === largest) return 0;
  return Math.abs(a[1]) === largest ? 1 : 2;
}

export function copyVector(source: Vec3, target: Vec3): void {
  target[0] = source[0];
  target[1] = source[1];
  target[2] = source[2];
}

/** A copy to hand to the caller, without z in 2D. */
export const exportVector = (a: Vec3, dimensions: Dimensions): number[] =>
  dimensions === 3 ? [a[0], a[1], a[2]] : [a[0], a[1]];

/**
 * One coordinate of a caller's vector. Some arrays hold boxed numbers, as `[...vector3]` does. Once V8 has
 * seen such an array at `vector[axis]`, it converts every array that passes there to boxed numbers. That
 * would spread to the library's own vectors, and slow every query. `at` converts nothing.
 */
export const coordinateOf = (vector: VectorLike, axis: number): number =>
  Array.isArray(vector) ? (vector.at(axis) as number) : vector[axis];

/** Copies a caller's vector, which `name` stands for in the error if it is not one. */
export function readVector(
  source: VectorLike,
  dimensions: Dimensions,
  name: string,
  target: Vec3 = blankVector(),
  largest: number = MAX_COORDINATE,
): Vec3 {
  if (source?.length !== dimensions) {
    throw new TypeError(`${name} must be an array of ${dimensions} numbers`);
  }
  const x = +coordinateOf(source, 0);
  const y = +coordinateOf(source, 1);
  const z = dimensions === 3 ? +coordinateOf(source, 2) : 0;
  if (!(maxAbs(x, y, z) <= largest)) throw badCoordinates(name, source);
  target[0] = x;
  target[1] = y;
  target[2] = z;
  return target;
}

/** Reads a direction or a normal. An extreme length is changed by a power of two, which is exact. */
export function readDirection(
  source: VectorLike,
  dimensions: Dimensions,
  name: string,
  target: Vec3 = blankVector(),
): Vec3 {
  readVector(source, dimensions, name, target, Number.MAX_VALUE);
  while (isExtreme(target)) rescale(target, name);
  return target;
}

function isExtreme(vector: Vec3): boolean {
  const size = Math.abs(vector[0]) + Math.abs(vector[1]) + Math.abs(vector[2]);
  return size < 2 ** -100 || size > 2 ** 100;
}

function rescale(vector: Vec3, name: string): void {
  if (maxNorm(vector) === 0) throw new RangeError(`${name} must not be zero`);
  const factor = maxNorm(vector) < 1 ? 2 ** 100 : 2 ** -100;
  for (let axis = 0; axis < 3; axis++) vector[axis] *= factor;
}

export function badCoordinates(name: string, coordinates: VectorLike): RangeError {
  const shown = Array.from(coordinates, String).join(', ');
  return new RangeError(`${name} is (${shown}): coordinates must be finite and within ±3.4e38`);
}

export function readRadius(radius: number, shape: string): number {
  if (typeof radius === 'number' && radius >= 0) return radius;
  throw new RangeError(`The ${shape}'s radius is ${radius}: it must be 0 or more`);
}
