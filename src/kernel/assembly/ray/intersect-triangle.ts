// The float64 test of a direct ray query. It repeats `Ray.intersectTriangle` operation for operation,
// so its results are the same to the last bit. Calling TypeScript instead would cost a third of a
// ray's time. A ray that passes within rounding of an edge is left `UNDECIDED`.

import {
  DETERMINANT_ERROR,
  DETERMINANT_FLOOR,
  HIT_TOLERANCE,
  TIE_FACTOR,
} from '../../../geometry/filter-bounds';
import {
  FACING,
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_IDS,
  HIT_POINT,
  HIT_SIZE,
  HIT_WEIGHTS,
  MAILBOX_SIZE,
  MAX_HITS,
  NEAR,
  QUERIES,
  SKIP,
  UNDECIDED,
} from '../../mailbox';
import { LARGEST_POSITION, read, readMaxAbs, write } from '../host';
import { clampToCorners, lengthOf, maxAbs } from '../lanes';
import { INDEX } from './ray-record';
import { limitRay, prepareRay } from './ray-setup';

/** Fills in the record of a ray of the batch. Returns false if its numbers are extreme or NaN. */
export function startRay(ray: usize, index: i32): bool {
  const origin = QUERIES + 6 * index;
  const hit = HITS + HIT_SIZE * index;
  const length = lengthAt(origin + 3);
  const isOrdinary = length > 1e-20 && length < 1e20 && readMaxAbs(origin) < LARGEST_POSITION;
  write(hit + HIT_ID, isOrdinary ? (read(MAX_HITS) > 0 ? 0 : -1) : UNDECIDED);
  write(hit + HIT_DISTANCE, Infinity);
  store<i32>(ray, index, INDEX);
  prepareRay(ray, origin, (read(FAR) * TIE_FACTOR) / length);
  return isOrdinary;
}

function lengthAt(direction: i32): f64 {
  return lengthOf(read(direction), read(direction + 1), read(direction + 2));
}

/** Tests the triangle whose id is at `address` in a leaf, and records a hit in the mailbox. */
export function intersectTriangle(ray: usize, address: usize, rowBytes: usize): void {
  const origin = QUERIES + 6 * load<i32>(ray, INDEX);
  const direction = origin + 3;
  const hit = HITS + HIT_SIZE * load<i32>(ray, INDEX);
  const id = <f64>load<i32>(address);
  if (id === read(SKIP)) return;
  const ax = coordinate(address, rowBytes, 0);
  const ay = coordinate(address, rowBytes, 1);
  const az = coordinate(address, rowBytes, 2);
  const abX = coordinate(address, rowBytes, 3) - ax;
  const abY = coordinate(address, rowBytes, 4) - ay;
  const abZ = coordinate(address, rowBytes, 5) - az;
  const acX = coordinate(address, rowBytes, 6) - ax;
  const acY = coordinate(address, rowBytes, 7) - ay;
  const acZ = coordinate(address, rowBytes, 8) - az;
  const aoX = read(origin) - ax;
  const aoY = read(origin + 1) - ay;
  const aoZ = read(origin + 2) - az;
  const dx = read(direction);
  const dy = read(direction + 1);
  const dz = read(direction + 2);

  const pX = dy * acZ - dz * acY;
  const pY = dz * acX - dx * acZ;
  const pZ = dx * acY - dy * acX;
  const qX = aoY * abZ - aoZ * abY;
  const qY = aoZ * abX - aoX * abZ;
  const qZ = aoX * abY - aoY * abX;
  const determinant = abX * pX + abY * pY + abZ * pZ;
  const weightB = aoX * pX + aoY * pY + aoZ * pZ;
  const weightC = dx * qX + dy * qY + dz * qZ;
  const weightA = determinant - weightB - weightC;

  const abSize = maxAbs(abX, abY, abZ);
  const acSize = maxAbs(acX, acY, acZ);
  const aoError = DETERMINANT_ERROR * maxAbs(aoX, aoY, aoZ);
  const stepSize = maxAbs(dx, dy, dz);
  const determinantError = DETERMINANT_ERROR * stepSize * abSize * acSize + DETERMINANT_FLOOR;
  const weightError = aoError * stepSize * (abSize + acSize) + determinantError;

  const lowest = min(min(weightA, weightB), weightC);
  const highest = max(max(weightA, weightB), weightC);
  if (lowest < -weightError && highest > weightError) return;
  if (!(abs(determinant) > 4 * determinantError)) return markUndecided(ray, hit);

  const height = acX * qX + acY * qY + acZ * qZ;
  const heightError = aoError * abSize * acSize + DETERMINANT_FLOOR;
  const inverse = 1 / determinant;
  const t = height / determinant;
  const tError = 1.5 * (heightError + abs(t) * determinantError) * abs(inverse);
  if (t + tError < 0) return;
  if (!((lowest > weightError || highest < -weightError) && tError < t * HIT_TOLERANCE))
    return markUndecided(ray, hit);

  const distance = t * lengthAt(direction);
  const first = read(hit + HIT_DISTANCE);
  if (distance < read(NEAR) || distance > min(read(FAR), first * TIE_FACTOR)) return;
  if (determinant * read(FACING) < 0) return;
  if (read(MAX_HITS) > 0) return listHit(ray, id);
  if (!(distance * TIE_FACTOR < first)) return markUndecided(ray, hit);

  limitRay(ray, t * TIE_FACTOR);
  write(hit + HIT_ID, id);
  write(hit + HIT_DISTANCE, distance);
  write(hit + HIT_WEIGHTS, 1 - weightB * inverse - weightC * inverse);
  write(hit + HIT_WEIGHTS + 1, weightB * inverse);
  write(hit + HIT_WEIGHTS + 2, weightC * inverse);
  writePoint(hit, origin, address, rowBytes, t);
}

function listHit(ray: usize, id: f64): void {
  const count = <i32>read(HITS + HIT_ID);
  if (HIT_IDS + count === MAILBOX_SIZE) return markUndecided(ray, HITS);
  write(HIT_IDS + count, id);
  write(HITS + HIT_ID, count + 1);
  if (count + 1 >= read(MAX_HITS)) limitRay(ray, -Infinity);
}

function writePoint(hit: i32, origin: i32, address: usize, rowBytes: usize, t: f64): void {
  for (let axis = 0; axis < 3; axis++) {
    const a = coordinate(address, rowBytes, axis);
    const b = coordinate(address, rowBytes, 3 + axis);
    const c = coordinate(address, rowBytes, 6 + axis);
    const onRay = read(origin + axis) + t * read(origin + 3 + axis);
    write(hit + HIT_POINT + axis, clampToCorners(onRay, a, b, c));
  }
}

/** One of a triangle's nine coordinates, in the order ax, ay, az, bx and so on. */
function coordinate(address: usize, rowBytes: usize, index: usize): f64 {
  return load<f32>(address + (1 + index) * rowBytes);
}

/** Also ends the ray's walk, since no hit and no box is within a limit of −∞. */
function markUndecided(ray: usize, hit: i32): void {
  write(hit + HIT_ID, UNDECIDED);
  write(hit + HIT_DISTANCE, -Infinity);
  limitRay(ray, -Infinity);
}
