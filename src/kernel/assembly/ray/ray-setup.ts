import { TREE_EXTENT } from '../../mailbox';
import { read, readMaxAbs } from '../host';
import { prepareBoxTest } from './ray-boxes';
import { prepareTriangleTest } from './ray-leaves';
import { KEY_OFFSET, KEY_SCALE, LIMIT_KEY } from './ray-record';

/** Fills in a ray's record from six values of the mailbox: its origin and its direction. */
export function prepareRay(ray: usize, origin: i32, limit: f64, roundingError: f64): void {
  const extent = read(TREE_EXTENT);
  const direction = origin + 3;
  const scale = readMaxAbs(direction);
  const dx = read(direction) / scale;
  const dy = read(direction + 1) / scale;
  const dz = read(direction + 2) / scale;
  let x = read(origin);
  let y = read(origin + 1);
  let z = read(origin + 2);

  // From far away float32 cannot tell boxes apart, so skip the empty part of the way.
  let skipped: f64 = 0;
  const originSize = readMaxAbs(origin);
  if (originSize > 32 * extent) {
    skipped = max(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) - 2 * extent, 0);
    x += skipped * dx;
    y += skipped * dy;
    z += skipped * dz;
    roundingError += 16 * f64.EPSILON * originSize;
  }
  prepareBoxTest(ray, x, y, z, dx, dy, dz, extent, roundingError);
  prepareTriangleTest(ray, x, y, z, dx, dy, dz, extent, roundingError);
  store<f64>(ray, scale, KEY_SCALE);
  store<f64>(ray, roundingError - skipped, KEY_OFFSET);
  limitRay(ray, limit);
}

/** The key is a little above the limit, as `entryKeys` may round up, and below unused slots' +∞. */
export function limitRay(ray: usize, limit: f64): void {
  const distance = limit * load<f64>(ray, KEY_SCALE) + load<f64>(ray, KEY_OFFSET);
  store<f32>(ray, <f32>min(distance * 1.000001, 1e38), LIMIT_KEY);
}

export function limitKeyOf(ray: usize): i32 {
  return load<i32>(ray, LIMIT_KEY);
}
