import {
  FAR,
  HINT,
  HITS,
  HIT_ID,
  HIT_POINT,
  HIT_SIZE,
  LIMIT,
  POSITION,
  QUERIES,
  UNDECIDED,
} from '../../mailbox';
import { LARGEST_POSITION, read, readMaxAbs, write } from '../host';
import { lengthOf } from '../lanes';
import { startCandidates } from './candidates';
import { reportNearest, resetNearest } from './nearest-primitive';
import { distanceError, loadPoint } from './point-boxes';
import { walkNearest } from './point-walk';

/** Answers a batch of closest-point queries directly. Each answer is the hint for the next. */
export function closestPointBatch(nodes: usize, leaves: usize, cornerCount: u32, count: i32): void {
  for (let index = 0; index < count; index++) {
    const hit = HITS + HIT_SIZE * index;
    copyPoint(QUERIES + 3 * index, POSITION);
    write(hit + HIT_ID, UNDECIDED);
    if (!(readMaxAbs(POSITION) < LARGEST_POSITION)) continue;

    loadPoint();
    const hinted = distanceToHint() + distanceError;
    write(LIMIT, hinted < read(FAR) ? hinted : read(FAR));
    resetNearest();
    startCandidates(cornerCount, true);
    walkNearest(nodes, leaves, cornerCount);
    reportNearest(hit);
    if (read(hit + HIT_ID) >= 0) copyPoint(hit + HIT_POINT, HINT);
  }
}

function distanceToHint(): f64 {
  const x = read(POSITION) - read(HINT);
  const y = read(POSITION + 1) - read(HINT + 1);
  const z = read(POSITION + 2) - read(HINT + 2);
  return lengthOf(x, y, z);
}

function copyPoint(from: i32, to: i32): void {
  write(to, read(from));
  write(to + 1, read(from + 1));
  write(to + 2, read(from + 2));
}
