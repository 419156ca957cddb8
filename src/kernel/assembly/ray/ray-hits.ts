import { TIE_FACTOR } from '../../../geometry/filter-bounds';
import {
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_IDS,
  HIT_POINT,
  HIT_SQUARE,
  IS_ANY_HIT,
  MAILBOX_SIZE,
  MAX_HITS,
  NEAR,
  UNDECIDED,
} from '../../mailbox';
import { read, write } from '../host';
import { POINT, hitOf, lengthAt, originOf } from './direct-ray';
import { limitRay } from './ray-setup';

/**
 * A ray has no squared distance, so its record uses that field for a bit mask: the axes along which the ray
 * moves, and on which its point's coordinate is exact.
 */
const EXACT_AXES = HIT_SQUARE;

/**
 * Lists a hit at `POINT`, or keeps it if it is the first so far. Returns whether it was kept, and the
 * caller must then write its weights. `exactAxes` is as in the record. It orders hits that are too
 * close for their distances to tell apart, such as those on coincident faces.
 */
export function offerHit(ray: usize, id: f64, isBack: bool, t: f64, exactAxes: i32): bool {
  const direction = originOf(ray) + 3;
  const hit = hitOf(ray);
  const distance = t * lengthAt(direction);
  const first = read(hit + HIT_DISTANCE);
  if (distance < read(NEAR) || distance > min(read(FAR), first * TIE_FACTOR)) return false;
  if (read(IS_ANY_HIT)) {
    endRay(ray, id);
    return false;
  }
  if (read(MAX_HITS) > 0) {
    listHit(ray, isBack ? -1 - id : id);
    return false;
  }
  if (!(distance * TIE_FACTOR < first)) {
    const sharedAxes = exactAxes & (<i32>read(hit + EXACT_AXES));
    if (!sharedAxes) {
      markUndecided(ray);
      return false;
    }
    const axis = ctz(sharedAxes);
    const nearerBy =
      (read(hit + HIT_POINT + axis) - read(POINT + axis)) *
      copysign<f64>(1, read(direction + axis));
    if (nearerBy < 0 || (nearerBy === 0 && id > read(hit + HIT_ID))) return false;
  }
  limitRay(ray, t * TIE_FACTOR);
  write(hit + HIT_ID, id);
  write(hit + HIT_DISTANCE, distance);
  write(hit + EXACT_AXES, exactAxes);
  write(hit + HIT_POINT, read(POINT));
  write(hit + HIT_POINT + 1, read(POINT + 1));
  write(hit + HIT_POINT + 2, read(POINT + 2));
  return true;
}

function listHit(ray: usize, id: f64): void {
  const count = <i32>read(HITS + HIT_ID);
  if (HIT_IDS + count === MAILBOX_SIZE) return markUndecided(ray);
  write(HIT_IDS + count, id);
  write(HITS + HIT_ID, count + 1);
  if (count + 1 >= read(MAX_HITS)) endRay(ray, count + 1);
}

export function markUndecided(ray: usize): void {
  endRay(ray, UNDECIDED);
}

/** No hit and no box is within a limit of −∞. */
function endRay(ray: usize, result: f64): void {
  write(hitOf(ray) + HIT_ID, result);
  write(hitOf(ray) + HIT_DISTANCE, -Infinity);
  limitRay(ray, -Infinity);
}
