import {
  FAR,
  HITS,
  HIT_ID,
  HIT_POINT,
  HIT_SIZE,
  LIMIT,
  POSITION,
  QUERIES,
  SEED,
  UNSETTLED,
} from '../../mailbox';
import { LARGEST_POSITION, largestTerm, setTerm, term } from '../host';
import { lengthOf } from '../lanes';
import { forgetNearest, reportNearest } from './nearest-primitive';
import { distanceError, loadPoint } from './point-boxes';
import { walkNearby } from './point-walk';
import { startShortlist } from './shortlist';

/** Finds the closest points to a run of points, without a call to TypeScript. Each seeds the next. */
export function approachRun(nodes: usize, leaves: usize, cornerCount: u32, count: i32): void {
  for (let index = 0; index < count; index++) {
    const hit = HITS + HIT_SIZE * index;
    copyPoint(QUERIES + 3 * index, POSITION);
    setTerm(hit + HIT_ID, UNSETTLED);
    if (!(largestTerm(POSITION) < LARGEST_POSITION)) continue;

    loadPoint();
    const seeded = distanceToSeed() + distanceError;
    setTerm(LIMIT, seeded < term(FAR) ? seeded : term(FAR));
    forgetNearest();
    startShortlist(cornerCount, true);
    walkNearby(nodes, leaves, cornerCount);
    reportNearest(hit);
    if (term(hit + HIT_ID) >= 0) copyPoint(hit + HIT_POINT, SEED);
  }
}

function distanceToSeed(): f64 {
  const x = term(POSITION) - term(SEED);
  const y = term(POSITION + 1) - term(SEED + 1);
  const z = term(POSITION + 2) - term(SEED + 2);
  return lengthOf(x, y, z);
}

function copyPoint(from: i32, to: i32): void {
  setTerm(to, term(from));
  setTerm(to + 1, term(from + 1));
  setTerm(to + 2, term(from + 2));
}
