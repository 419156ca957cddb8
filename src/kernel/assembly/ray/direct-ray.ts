// A ray that the kernel answers by itself, and the triangle that it is being tested against.

import { TIE_FACTOR } from '../../../geometry/filter-bounds';
import {
  DIRECTION,
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_SIZE,
  INVERSE_MATRIX,
  IS_PLACED,
  MATRIX,
  MAX_HITS,
  POSITION,
  QUERIES,
  ROUNDING_ERROR,
  ROUNDING_SLOPE,
  SCRATCH,
  UNDECIDED,
} from '../../mailbox';
import { LARGEST_POSITION, read, readMaxAbs, write } from '../host';
import { clampToCorners, lengthOf } from '../lanes';
import { INDEX } from './ray-record';
import { prepareRay } from './ray-setup';

// Scratch in the mailbox: the triangle's nine coordinates, and the point where the ray meets it.
export const CORNERS = SCRATCH;
export const POINT = CORNERS + 9;

/** The mailbox index of a ray's origin. Its direction follows. */
export function originOf(ray: usize): i32 {
  return QUERIES + 6 * load<i32>(ray, INDEX);
}

/** The mailbox index of a ray's hit record. */
export function hitOf(ray: usize): i32 {
  return HITS + HIT_SIZE * load<i32>(ray, INDEX);
}

/** Fills in the record of a ray of the batch. Returns false if its numbers are extreme or NaN. */
export function startRay(ray: usize, index: i32): bool {
  store<i32>(ray, index, INDEX);
  const origin = originOf(ray);
  const hit = hitOf(ray);
  const length = lengthAt(origin + 3);
  const limit = (read(FAR) * TIE_FACTOR) / length;
  let isOrdinary = length > 1e-20 && length < 1e20 && readMaxAbs(origin) < LARGEST_POSITION;
  if (read(IS_PLACED)) {
    const roundingError = read(ROUNDING_ERROR) + read(ROUNDING_SLOPE) * readMaxAbs(origin);
    moveRayToMesh(origin);
    isOrdinary = isOrdinary && readMaxAbs(POSITION) + roundingError < LARGEST_POSITION;
    prepareRay(ray, POSITION, limit, roundingError);
  } else {
    prepareRay(ray, origin, limit, 0);
  }
  write(hit + HIT_ID, isOrdinary ? (read(MAX_HITS) > 0 ? 0 : -1) : UNDECIDED);
  write(hit + HIT_DISTANCE, Infinity);
  return isOrdinary;
}

/** Writes the ray, in the mesh's own space, to `POSITION` and `DIRECTION`. A value of t means the same in both. */
function moveRayToMesh(origin: i32): void {
  for (let axis = 0; axis < 3; axis++) {
    const row = INVERSE_MATRIX + axis;
    write(
      POSITION + axis,
      rowTimes(row, read(origin), read(origin + 1), read(origin + 2)) + read(row + 12),
    );
    write(DIRECTION + axis, rowTimes(row, read(origin + 3), read(origin + 4), read(origin + 5)));
  }
}

/** Adds in the order of `transformPoint`, which defines the corners of an instance. */
function rowTimes(row: i32, x: f64, y: f64, z: f64): f64 {
  return read(row) * x + read(row + 4) * y + read(row + 8) * z;
}

/** Writes a triangle's corners, in world space, to `CORNERS`. */
export function loadCorners(address: usize, rowBytes: usize): void {
  for (let corner = 0; corner < 9; corner += 3) {
    const at = address + (1 + corner) * rowBytes;
    const x: f64 = load<f32>(at);
    const y: f64 = load<f32>(at + rowBytes);
    const z: f64 = load<f32>(at + 2 * rowBytes);
    const isPlaced = read(IS_PLACED) !== 0;
    write(CORNERS + corner, isPlaced ? rowTimes(MATRIX, x, y, z) + read(MATRIX + 12) : x);
    write(CORNERS + corner + 1, isPlaced ? rowTimes(MATRIX + 1, x, y, z) + read(MATRIX + 13) : y);
    write(CORNERS + corner + 2, isPlaced ? rowTimes(MATRIX + 2, x, y, z) + read(MATRIX + 14) : z);
  }
}

export function lengthAt(direction: i32): f64 {
  return lengthOf(read(direction), read(direction + 1), read(direction + 2));
}

/** Keeps a coordinate of `POINT` within the triangle's box. */
export function writePoint(axis: i32, value: f64): void {
  const at = CORNERS + axis;
  write(POINT + axis, clampToCorners(value, read(at), read(at + 3), read(at + 6)));
}
