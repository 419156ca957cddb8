// The float64 test of a direct ray query. It repeats `Ray.intersectTriangle` operation for operation,
// so its results are the same to the last bit. Calling TypeScript instead would cost a third of a
// ray's time. A ray that passes within rounding of an edge is left `UNDECIDED`, unless it runs
// along an axis.

import {
  DETERMINANT_ERROR,
  DETERMINANT_FLOOR,
  HIT_TOLERANCE,
  TIE_FACTOR,
} from '../../../geometry/filter-bounds';
import { FACING, FAR, HIT_DISTANCE, HIT_WEIGHTS, NEAR, SKIPS } from '../../mailbox';
import { read, write } from '../host';
import { maxAbs } from '../lanes';
import { intersectAlongAxis } from './axis-ray';
import { CORNERS, hitOf, lengthAt, loadCorners, originOf, writePoint } from './direct-ray';
import { markUndecided, offerHit } from './ray-hits';
import { INDEX } from './ray-record';

/** Tests the triangle whose id is at `address` in a leaf, and records a hit in the mailbox. */
export function intersectTriangle(ray: usize, address: usize, rowBytes: usize): void {
  const origin = originOf(ray);
  const direction = origin + 3;
  const hit = hitOf(ray);
  const id = <f64>load<i32>(address);
  if (id === read(SKIPS + load<i32>(ray, INDEX)) || read(hit + HIT_DISTANCE) < 0) return;
  inline.always(loadCorners(address, rowBytes));
  const ax = read(CORNERS);
  const ay = read(CORNERS + 1);
  const az = read(CORNERS + 2);
  const abX = read(CORNERS + 3) - ax;
  const abY = read(CORNERS + 4) - ay;
  const abZ = read(CORNERS + 5) - az;
  const acX = read(CORNERS + 6) - ax;
  const acY = read(CORNERS + 7) - ay;
  const acZ = read(CORNERS + 8) - az;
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
  if (!(abs(determinant) > 4 * determinantError)) return resolveDoubt(ray, id);

  const height = acX * qX + acY * qY + acZ * qZ;
  const heightError = aoError * abSize * acSize + DETERMINANT_FLOOR;
  const inverse = 1 / determinant;
  const t = height / determinant;
  const tError = 1.5 * (heightError + abs(t) * determinantError) * abs(inverse);
  const length = lengthAt(direction);
  const limit = min(read(FAR), read(hit + HIT_DISTANCE)) * TIE_FACTOR;
  if (t + tError < 0 || (t + tError) * length * TIE_FACTOR < read(NEAR)) return;
  if ((t - tError) * length > limit || determinant * read(FACING) < 0) return;
  const isClearOfEdges = lowest > weightError || highest < -weightError;
  if (!(isClearOfEdges && tError < t * HIT_TOLERANCE)) return resolveDoubt(ray, id);

  writePoint(0, read(origin) + t * dx);
  writePoint(1, read(origin + 1) + t * dy);
  writePoint(2, read(origin + 2) + t * dz);
  const exactAxes =
    isSquareTo(abX, acX, dx) | (isSquareTo(abY, acY, dy) << 1) | (isSquareTo(abZ, acZ, dz) << 2);
  if (!offerHit(ray, id, determinant < 0, t, exactAxes)) return;
  write(hit + HIT_WEIGHTS, 1 - weightB * inverse - weightC * inverse);
  write(hit + HIT_WEIGHTS + 1, weightB * inverse);
  write(hit + HIT_WEIGHTS + 2, weightC * inverse);
}

/** 1 if the triangle is square to an axis along which the ray moves, given their steps on it. */
function isSquareTo(ab: f64, ac: f64, direction: f64): i32 {
  return (<i32>(ab === 0)) & (<i32>(ac === 0)) & (<i32>(direction !== 0));
}

function resolveDoubt(ray: usize, id: f64): void {
  if (!intersectAlongAxis(ray, id)) markUndecided(ray);
}
