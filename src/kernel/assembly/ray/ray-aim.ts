import { BLUR, REACH } from '../../mailbox';
import { largestTerm, term } from '../host';
import { aimAtBoxes } from './ray-boxes';
import { aimAtLeaves } from './ray-leaves';
import { LEAD, LIMIT_KEY, SPEED } from './ray-record';

/** Fills in a ray's record from six terms of the mailbox: its origin and its direction. */
export function aimRay(ray: usize, origin: i32, limit: f64): void {
  const reach = term(REACH);
  const direction = origin + 3;
  const speed = largestTerm(direction);
  const dx = term(direction) / speed;
  const dy = term(direction + 1) / speed;
  const dz = term(direction + 2) / speed;
  let x = term(origin);
  let y = term(origin + 1);
  let z = term(origin + 2);
  let blur = term(BLUR);

  // From far away float32 cannot tell boxes apart, so skip the empty part of the way.
  let skipped: f64 = 0;
  const remoteness = largestTerm(origin);
  if (remoteness > 32 * reach) {
    skipped = max(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) - 2 * reach, 0);
    x += skipped * dx;
    y += skipped * dy;
    z += skipped * dz;
    blur += 16 * f64.EPSILON * remoteness;
  }
  aimAtBoxes(ray, x, y, z, dx, dy, dz, reach, blur);
  aimAtLeaves(ray, x, y, z, dx, dy, dz, reach, blur);
  store<f64>(ray, speed, SPEED);
  store<f64>(ray, blur - skipped, LEAD);
  limitRay(ray, limit);
}

/** The key is a little above the limit, as `entryKeys` may round up, and below unused slots' +∞. */
export function limitRay(ray: usize, limit: f64): void {
  const distance = limit * load<f64>(ray, SPEED) + load<f64>(ray, LEAD);
  store<f32>(ray, <f32>min(distance * 1.000001, 1e38), LIMIT_KEY);
}

export function limitKeyOf(ray: usize): i32 {
  return load<i32>(ray, LIMIT_KEY);
}
