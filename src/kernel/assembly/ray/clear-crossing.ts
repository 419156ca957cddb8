// The first hit of a ray, or all its hits, where they are clear crossings. This repeats the float64
// test of `Ray.cross` operation for operation, so its results are the same to the last bit;
// crossing to TypeScript for each ray would cost a third of its time. Whatever is not clear is left
// `UNSETTLED`.

import {
  DETERMINANT_ERROR,
  DETERMINANT_FLOOR,
  HIT_TOLERANCE,
  TIE_FACTOR,
} from '../../../geometry/filter-bounds';
import {
  CROSSED,
  FACING,
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_POINT,
  HIT_SIZE,
  HIT_WEIGHTS,
  MAILBOX_SIZE,
  NEAR,
  QUERIES,
  SKIP,
  UNSETTLED,
  WANTED,
} from '../../mailbox';
import { LARGEST_POSITION, largestTerm, setTerm, term } from '../host';
import { clampToCorners, lengthOf, maxAbs } from '../lanes';
import { aimRay, limitRay } from './ray-aim';
import { INDEX } from './ray-record';

/** Puts a ray of the run in a record. False if it is not of an ordinary size, or is NaN. */
export function startRay(ray: usize, index: i32): bool {
  const origin = QUERIES + 6 * index;
  const hit = HITS + HIT_SIZE * index;
  const length = lengthAt(origin + 3);
  const isOrdinary = length > 1e-20 && length < 1e20 && largestTerm(origin) < LARGEST_POSITION;
  setTerm(hit + HIT_ID, isOrdinary ? (term(WANTED) > 0 ? 0 : -1) : UNSETTLED);
  setTerm(hit + HIT_DISTANCE, Infinity);
  store<i32>(ray, index, INDEX);
  aimRay(ray, origin, (term(FAR) * TIE_FACTOR) / length);
  return isOrdinary;
}

function lengthAt(direction: i32): f64 {
  return lengthOf(term(direction), term(direction + 1), term(direction + 2));
}

/** Tests the triangle whose id is at `address` in a leaf, and lists it or keeps it if it is the first. */
export function crossTriangle(ray: usize, address: usize, rowBytes: usize): void {
  const origin = QUERIES + 6 * load<i32>(ray, INDEX);
  const direction = origin + 3;
  const hit = HITS + HIT_SIZE * load<i32>(ray, INDEX);
  const id = <f64>load<i32>(address);
  if (id === term(SKIP)) return;
  const ax = coordinate(address, rowBytes, 0);
  const ay = coordinate(address, rowBytes, 1);
  const az = coordinate(address, rowBytes, 2);
  const abX = coordinate(address, rowBytes, 3) - ax;
  const abY = coordinate(address, rowBytes, 4) - ay;
  const abZ = coordinate(address, rowBytes, 5) - az;
  const acX = coordinate(address, rowBytes, 6) - ax;
  const acY = coordinate(address, rowBytes, 7) - ay;
  const acZ = coordinate(address, rowBytes, 8) - az;
  const aoX = term(origin) - ax;
  const aoY = term(origin + 1) - ay;
  const aoZ = term(origin + 2) - az;
  const dx = term(direction);
  const dy = term(direction + 1);
  const dz = term(direction + 2);

  const pX = dy * acZ - dz * acY;
  const pY = dz * acX - dx * acZ;
  const pZ = dx * acY - dy * acX;
  const qX = aoY * abZ - aoZ * abY;
  const qY = aoZ * abX - aoX * abZ;
  const qZ = aoX * abY - aoY * abX;
  const total = abX * pX + abY * pY + abZ * pZ;
  const shareB = aoX * pX + aoY * pY + aoZ * pZ;
  const shareC = dx * qX + dy * qY + dz * qZ;
  const shareA = total - shareB - shareC;

  const abReach = maxAbs(abX, abY, abZ);
  const acReach = maxAbs(acX, acY, acZ);
  const aoError = DETERMINANT_ERROR * maxAbs(aoX, aoY, aoZ);
  const stepReach = maxAbs(dx, dy, dz);
  const totalError = DETERMINANT_ERROR * stepReach * abReach * acReach + DETERMINANT_FLOOR;
  const shareError = aoError * stepReach * (abReach + acReach) + totalError;

  const lowest = min(min(shareA, shareB), shareC);
  const highest = max(max(shareA, shareB), shareC);
  if (lowest < -shareError && highest > shareError) return;
  if (!(abs(total) > 4 * totalError)) return giveUp(ray, hit);

  const height = acX * qX + acY * qY + acZ * qZ;
  const heightError = aoError * abReach * acReach + DETERMINANT_FLOOR;
  const inverse = 1 / total;
  const t = height / total;
  const tError = 1.5 * (heightError + abs(t) * totalError) * abs(inverse);
  if (t + tError < 0) return;
  if (!((lowest > shareError || highest < -shareError) && tError < t * HIT_TOLERANCE))
    return giveUp(ray, hit);

  const distance = t * lengthAt(direction);
  const first = term(hit + HIT_DISTANCE);
  if (distance < term(NEAR) || distance > min(term(FAR), first * TIE_FACTOR)) return;
  if (total * term(FACING) < 0) return;
  if (term(WANTED) > 0) return listCrossing(ray, id);
  if (!(distance * TIE_FACTOR < first)) return giveUp(ray, hit);

  limitRay(ray, t * TIE_FACTOR);
  setTerm(hit + HIT_ID, id);
  setTerm(hit + HIT_DISTANCE, distance);
  setTerm(hit + HIT_WEIGHTS, 1 - shareB * inverse - shareC * inverse);
  setTerm(hit + HIT_WEIGHTS + 1, shareB * inverse);
  setTerm(hit + HIT_WEIGHTS + 2, shareC * inverse);
  writePoint(hit, origin, address, rowBytes, t);
}

function listCrossing(ray: usize, id: f64): void {
  const count = <i32>term(HITS + HIT_ID);
  if (CROSSED + count === MAILBOX_SIZE) return giveUp(ray, HITS);
  setTerm(CROSSED + count, id);
  setTerm(HITS + HIT_ID, count + 1);
  if (count + 1 >= term(WANTED)) limitRay(ray, -Infinity);
}

function writePoint(hit: i32, origin: i32, address: usize, rowBytes: usize, t: f64): void {
  for (let axis = 0; axis < 3; axis++) {
    const a = coordinate(address, rowBytes, axis);
    const b = coordinate(address, rowBytes, 3 + axis);
    const c = coordinate(address, rowBytes, 6 + axis);
    const onRay = term(origin + axis) + t * term(origin + 3 + axis);
    setTerm(hit + HIT_POINT + axis, clampToCorners(onRay, a, b, c));
  }
}

/** One of a triangle's nine, in the order ax, ay, az, bx and so on. */
function coordinate(address: usize, rowBytes: usize, index: usize): f64 {
  return load<f32>(address + (1 + index) * rowBytes);
}

/** No later hit is before −∞, and no box is within it. */
function giveUp(ray: usize, hit: i32): void {
  setTerm(hit + HIT_ID, UNSETTLED);
  setTerm(hit + HIT_DISTANCE, -Infinity);
  limitRay(ray, -Infinity);
}
