// The closest point of one primitive. This repeats `ClosestPoint.measure` operation for operation,
// so its results are the same to the last bit; the reasons for each step are given there.

import { DISTANCE_ERROR, SLIVER_ASPECT, SMALLEST_LENGTH } from '../../../geometry/filter-bounds';
import {
  HIT_DISTANCE,
  HIT_ID,
  HIT_POINT,
  HIT_SIZE,
  HIT_SQUARE,
  HIT_WEIGHTS,
  POSITION,
} from '../../mailbox';
import { read, write } from '../host';
import { clampToCorners, maxAbs } from '../lanes';
import { cornerOffset } from '../leaf';

// A measurement is a hit record followed by these fields: `MEASUREMENT_SIZE` values in all.
export const ERROR = HIT_SIZE;
/** Three numbers: from the point to the closest one, where that is on an edge; else NaN. */
export const OFFSET = ERROR + 1;
/** Nine numbers. */
export const CORNERS = OFFSET + 3;

/** Measures the primitive whose id is at `address` in a leaf. The result goes to mailbox index `into`. */
export function measure(into: i32, address: usize, rowBytes: usize, cornerCount: u32): void {
  const a = into + CORNERS;
  const b = a + 3;
  const c = b + 3;
  loadCorner(a, address + cornerOffset(0, cornerCount, rowBytes), rowBytes);
  loadCorner(b, address + cornerOffset(1, cornerCount, rowBytes), rowBytes);
  loadCorner(c, address + cornerOffset(2, cornerCount, rowBytes), rowBytes);
  write(into + HIT_ID, load<i32>(address));
  write(into + HIT_SQUARE, Infinity);
  findClosest(into, a, b, c);
  write(into + HIT_DISTANCE, sqrt(read(into + HIT_SQUARE)));
}

function loadCorner(into: i32, at: usize, rowBytes: usize): void {
  write(into, load<f32>(at));
  write(into + 1, load<f32>(at + rowBytes));
  write(into + 2, load<f32>(at + 2 * rowBytes));
}

function findClosest(into: i32, a: i32, b: i32, c: i32): void {
  const abX = read(b) - read(a);
  const abY = read(b + 1) - read(a + 1);
  const abZ = read(b + 2) - read(a + 2);
  const acX = read(c) - read(a);
  const acY = read(c + 1) - read(a + 1);
  const acZ = read(c + 2) - read(a + 2);
  const apX = read(POSITION) - read(a);
  const apY = read(POSITION + 1) - read(a + 1);
  const apZ = read(POSITION + 2) - read(a + 2);
  const normalX = abY * acZ - abZ * acY;
  const normalY = abZ * acX - abX * acZ;
  const normalZ = abX * acY - abY * acX;

  const length = max(maxAbs(abX, abY, abZ), maxAbs(acX, acY, acZ));
  const area = maxAbs(normalX, normalY, normalZ);
  const roundingError = DISTANCE_ERROR * (maxAbs(apX, apY, apZ) + length) + SMALLEST_LENGTH;

  if (length < SMALLEST_LENGTH || area * SLIVER_ASPECT <= length * length) {
    write(into + ERROR, roundingError + 2 * (length < SMALLEST_LENGTH ? length : area / length));
    for (let edge = 0; edge < 3; edge++) tryEdge(into, edge, (edge + 1) % 3);
    return;
  }
  write(into + ERROR, roundingError * (1 + (length * length) / area));

  const nX = normalX / area;
  const nY = normalY / area;
  const nZ = normalZ / area;
  const normalSquared = nX * nX + nY * nY + nZ * nZ;
  const mX = nY * apZ - nZ * apY;
  const mY = nZ * apX - nX * apZ;
  const mZ = nX * apY - nY * apX;
  const weightSum = normalSquared * area;
  const weightB = mX * acX + mY * acY + mZ * acZ;
  const weightC = -(mX * abX + mY * abY + mZ * abZ);
  const weightA = weightSum - weightB - weightC;

  if (min(min(weightA, weightB), weightC) <= 0) {
    if (weightC <= 0) tryEdge(into, 0, 1);
    if (weightA <= 0) tryEdge(into, 1, 2);
    if (weightB <= 0) tryEdge(into, 2, 0);
    return;
  }
  const height = (apX * nX + apY * nY + apZ * nZ) / normalSquared;
  write(into + OFFSET, NaN);
  write(into + HIT_SQUARE, height * height * normalSquared);
  write(into + HIT_POINT, clamp(read(POSITION) - height * nX, a));
  write(into + HIT_POINT + 1, clamp(read(POSITION + 1) - height * nY, a + 1));
  write(into + HIT_POINT + 2, clamp(read(POSITION + 2) - height * nZ, a + 2));
  write(into + HIT_WEIGHTS, weightA / weightSum);
  write(into + HIT_WEIGHTS + 1, weightB / weightSum);
  write(into + HIT_WEIGHTS + 2, weightC / weightSum);
}

function clamp(value: f64, coordinate: i32): f64 {
  return clampToCorners(value, read(coordinate), read(coordinate + 3), read(coordinate + 6));
}

function tryEdge(into: i32, one: i32, other: i32): void {
  const isForward = precedes(into + CORNERS + 3 * one, into + CORNERS + 3 * other);
  const first = isForward ? one : other;
  const second = one + other - first;
  const start = into + CORNERS + 3 * first;
  const end = into + CORNERS + 3 * second;

  const edgeX = read(end) - read(start);
  const edgeY = read(end + 1) - read(start + 1);
  const edgeZ = read(end + 2) - read(start + 2);
  const along =
    (read(POSITION) - read(start)) * edgeX +
    (read(POSITION + 1) - read(start + 1)) * edgeY +
    (read(POSITION + 2) - read(start + 2)) * edgeZ;
  const lengthSquared = edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ;
  const isPastEnd = along > 0 && along >= lengthSquared;
  const base = isPastEnd ? end : start;
  const t = along <= 0 || isPastEnd ? 0 : along / lengthSquared;
  const x = read(base) - read(POSITION) + t * edgeX;
  const y = read(base + 1) - read(POSITION + 1) + t * edgeY;
  const z = read(base + 2) - read(POSITION + 2) + t * edgeZ;
  const squaredDistance = x * x + y * y + z * z;
  if (!(squaredDistance < read(into + HIT_SQUARE))) return;

  write(into + HIT_SQUARE, squaredDistance);
  write(into + OFFSET, x);
  write(into + OFFSET + 1, y);
  write(into + OFFSET + 2, z);
  write(into + HIT_POINT, read(base) + t * edgeX);
  write(into + HIT_POINT + 1, read(base + 1) + t * edgeY);
  write(into + HIT_POINT + 2, read(base + 2) + t * edgeZ);
  const weight = isPastEnd ? 1 : t;
  write(into + HIT_WEIGHTS + 3 - one - other, 0);
  write(into + HIT_WEIGHTS + second, weight);
  write(into + HIT_WEIGHTS + first, 1 - weight);
}

function precedes(a: i32, b: i32): bool {
  if (read(a) !== read(b)) return read(a) < read(b);
  return read(a + 1) !== read(b + 1) ? read(a + 1) < read(b + 1) : read(a + 2) <= read(b + 2);
}
