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
import { setTerm, term } from '../host';
import { clampToCorners, maxAbs } from '../lanes';
import { cornerOffset } from '../leaf';

// A measurement is the record of a hit and then these: `MEASUREMENT_SIZE` terms in all.
export const ERROR = HIT_SIZE;
/** Three numbers: from the point to the closest one, where that is on an edge; else NaN. */
export const AWAY = ERROR + 1;
/** Nine numbers. */
export const CORNERS = AWAY + 3;

/** Measures, into the terms from `into` on, the primitive whose id is at `address` in a leaf. */
export function measure(into: i32, address: usize, rowBytes: usize, cornerCount: u32): void {
  const a = into + CORNERS;
  const b = a + 3;
  const c = b + 3;
  loadCorner(a, address + cornerOffset(0, cornerCount, rowBytes), rowBytes);
  loadCorner(b, address + cornerOffset(1, cornerCount, rowBytes), rowBytes);
  loadCorner(c, address + cornerOffset(2, cornerCount, rowBytes), rowBytes);
  setTerm(into + HIT_ID, load<i32>(address));
  setTerm(into + HIT_SQUARE, Infinity);
  approach(into, a, b, c);
  setTerm(into + HIT_DISTANCE, sqrt(term(into + HIT_SQUARE)));
}

function loadCorner(into: i32, at: usize, rowBytes: usize): void {
  setTerm(into, load<f32>(at));
  setTerm(into + 1, load<f32>(at + rowBytes));
  setTerm(into + 2, load<f32>(at + 2 * rowBytes));
}

function approach(into: i32, a: i32, b: i32, c: i32): void {
  const abX = term(b) - term(a);
  const abY = term(b + 1) - term(a + 1);
  const abZ = term(b + 2) - term(a + 2);
  const acX = term(c) - term(a);
  const acY = term(c + 1) - term(a + 1);
  const acZ = term(c + 2) - term(a + 2);
  const apX = term(POSITION) - term(a);
  const apY = term(POSITION + 1) - term(a + 1);
  const apZ = term(POSITION + 2) - term(a + 2);
  const normalX = abY * acZ - abZ * acY;
  const normalY = abZ * acX - abX * acZ;
  const normalZ = abX * acY - abY * acX;

  const length = max(maxAbs(abX, abY, abZ), maxAbs(acX, acY, acZ));
  const area = maxAbs(normalX, normalY, normalZ);
  const roundingError = DISTANCE_ERROR * (maxAbs(apX, apY, apZ) + length) + SMALLEST_LENGTH;

  if (length < SMALLEST_LENGTH || area * SLIVER_ASPECT <= length * length) {
    setTerm(into + ERROR, roundingError + 2 * (length < SMALLEST_LENGTH ? length : area / length));
    for (let edge = 0; edge < 3; edge++) tryEdge(into, edge, (edge + 1) % 3);
    return;
  }
  setTerm(into + ERROR, roundingError * (1 + (length * length) / area));

  const nX = normalX / area;
  const nY = normalY / area;
  const nZ = normalZ / area;
  const normalSquared = nX * nX + nY * nY + nZ * nZ;
  const mX = nY * apZ - nZ * apY;
  const mY = nZ * apX - nX * apZ;
  const mZ = nX * apY - nY * apX;
  const total = normalSquared * area;
  const shareB = mX * acX + mY * acY + mZ * acZ;
  const shareC = -(mX * abX + mY * abY + mZ * abZ);
  const shareA = total - shareB - shareC;

  if (min(min(shareA, shareB), shareC) <= 0) {
    if (shareC <= 0) tryEdge(into, 0, 1);
    if (shareA <= 0) tryEdge(into, 1, 2);
    if (shareB <= 0) tryEdge(into, 2, 0);
    return;
  }
  const height = (apX * nX + apY * nY + apZ * nZ) / normalSquared;
  setTerm(into + AWAY, NaN);
  setTerm(into + HIT_SQUARE, height * height * normalSquared);
  setTerm(into + HIT_POINT, clamp(term(POSITION) - height * nX, a));
  setTerm(into + HIT_POINT + 1, clamp(term(POSITION + 1) - height * nY, a + 1));
  setTerm(into + HIT_POINT + 2, clamp(term(POSITION + 2) - height * nZ, a + 2));
  setTerm(into + HIT_WEIGHTS, shareA / total);
  setTerm(into + HIT_WEIGHTS + 1, shareB / total);
  setTerm(into + HIT_WEIGHTS + 2, shareC / total);
}

function clamp(value: f64, coordinate: i32): f64 {
  return clampToCorners(value, term(coordinate), term(coordinate + 3), term(coordinate + 6));
}

function tryEdge(into: i32, one: i32, other: i32): void {
  const isForward = precedes(into + CORNERS + 3 * one, into + CORNERS + 3 * other);
  const first = isForward ? one : other;
  const second = one + other - first;
  const start = into + CORNERS + 3 * first;
  const end = into + CORNERS + 3 * second;

  const edgeX = term(end) - term(start);
  const edgeY = term(end + 1) - term(start + 1);
  const edgeZ = term(end + 2) - term(start + 2);
  const along =
    (term(POSITION) - term(start)) * edgeX +
    (term(POSITION + 1) - term(start + 1)) * edgeY +
    (term(POSITION + 2) - term(start + 2)) * edgeZ;
  const lengthSquared = edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ;
  const isPastEnd = along > 0 && along >= lengthSquared;
  const base = isPastEnd ? end : start;
  const t = along <= 0 || isPastEnd ? 0 : along / lengthSquared;
  const x = term(base) - term(POSITION) + t * edgeX;
  const y = term(base + 1) - term(POSITION + 1) + t * edgeY;
  const z = term(base + 2) - term(POSITION + 2) + t * edgeZ;
  const squaredDistance = x * x + y * y + z * z;
  if (!(squaredDistance < term(into + HIT_SQUARE))) return;

  setTerm(into + HIT_SQUARE, squaredDistance);
  setTerm(into + AWAY, x);
  setTerm(into + AWAY + 1, y);
  setTerm(into + AWAY + 2, z);
  setTerm(into + HIT_POINT, term(base) + t * edgeX);
  setTerm(into + HIT_POINT + 1, term(base + 1) + t * edgeY);
  setTerm(into + HIT_POINT + 2, term(base + 2) + t * edgeZ);
  const weight = isPastEnd ? 1 : t;
  setTerm(into + HIT_WEIGHTS + 3 - one - other, 0);
  setTerm(into + HIT_WEIGHTS + second, weight);
  setTerm(into + HIT_WEIGHTS + first, 1 - weight);
}

function precedes(a: i32, b: i32): bool {
  if (term(a) !== term(b)) return term(a) < term(b);
  return term(a + 1) !== term(b + 1) ? term(a + 1) < term(b + 1) : term(a + 2) <= term(b + 2);
}
