// An estimate of a primitive's closest point bounds the distance from both sides. The estimate lies
// on the primitive, which gives the upper bound. Along the direction to the estimate, no point of
// the primitive is nearer than its nearest corner, which gives the lower bound. A poor estimate only
// loosens the bounds, so rounding can cost time but cannot change an answer.

import { add, dot, mul, splat, sub } from '../lanes';
import { cornerOffset } from '../leaf';
import { pointX, pointY, pointZ } from './point-boxes';

/**
 * An estimate is off by less than this many times `distanceError`: 23 roundoffs from the point, the
 * corners, their weighted sum and its length, and 8 more as a radius is made from it.
 */
export const GUESS_ERRORS: f64 = 1.6;

/** About the least normal float32. Added to a squared length, it covers underflow. */
const LEAST_SQUARE: f64 = 1e-37;

/** The squared distances to the estimates, or NaN. They are set only if a lane is within the radius. */
export let upperBounds: v128;

/** Returns lower bounds on the squared distances from the loaded point to four primitives. */
export function boundDistances(
  column: usize,
  rowBytes: usize,
  cornerCount: u32,
  squaredRadius: v128,
): v128 {
  const a = column + cornerOffset(0, cornerCount, rowBytes);
  const b = column + cornerOffset(1, cornerCount, rowBytes);
  const c = column + cornerOffset(2, cornerCount, rowBytes);
  const ax = sub(v128.load(a), pointX);
  const ay = sub(v128.load(a + rowBytes), pointY);
  const az = sub(v128.load(a + 2 * rowBytes), pointZ);
  const bx = sub(v128.load(b), pointX);
  const by = sub(v128.load(b + rowBytes), pointY);
  const bz = sub(v128.load(b + 2 * rowBytes), pointZ);
  const cx = sub(v128.load(c), pointX);
  const cy = sub(v128.load(c + rowBytes), pointY);
  const cz = sub(v128.load(c + 2 * rowBytes), pointZ);

  // Towards the centroid: cheap, and enough for most triangles that are small for their distance.
  let x = add(add(ax, bx), cx);
  let y = add(add(ay, by), cy);
  let z = add(add(az, bz), cz);
  const rough = squaredDepth(
    dot(x, y, z, ax, ay, az),
    dot(x, y, z, bx, by, bz),
    dot(x, y, z, cx, cy, cz),
    dot(x, y, z, x, y, z),
  );
  if (!lanesWithin(rough, squaredRadius)) return rough;

  const baX = sub(ax, bx);
  const baY = sub(ay, by);
  const baZ = sub(az, bz);
  const caX = sub(ax, cx);
  const caY = sub(ay, cy);
  const caZ = sub(az, cz);
  const bcX = sub(cx, bx);
  const bcY = sub(cy, by);
  const bcZ = sub(cz, bz);
  const abSquared = dot(baX, baY, baZ, baX, baY, baZ);
  const acSquared = dot(caX, caY, caZ, caX, caY, caZ);
  const abDotAC = dot(baX, baY, baZ, caX, caY, caZ);
  const alongAB = dot(ax, ay, az, baX, baY, baZ);
  const alongAC = dot(ax, ay, az, caX, caY, caZ);

  // The point's projections onto the three edges' lines and onto the plane, as the weights of b and c.
  const footAB = f32x4.div(alongAB, abSquared);
  const footAC = f32x4.div(alongAC, acSquared);
  const footCB = f32x4.div(dot(cx, cy, cz, bcX, bcY, bcZ), dot(bcX, bcY, bcZ, bcX, bcY, bcZ));
  const projection = f32x4.div(abDotAC, abSquared);
  const planeC = f32x4.div(
    sub(alongAC, mul(projection, alongAB)),
    sub(acSquared, mul(projection, abDotAC)),
  );
  const planeB = sub(footAB, mul(projection, planeC));

  // The face, else an edge from a, else bc. Without an area the plane gives NaN, which chooses ab.
  const one = splat(1);
  const isWithinAB = f32x4.ge(planeC, splat(0));
  const isPastAC = f32x4.lt(planeB, splat(0));
  const isOnFace = v128.andnot(v128.and(isWithinAB, f32x4.le(add(planeB, planeC), one)), isPastAC);
  const isOnAB = v128.andnot(f32x4.lt(footAB, one), isWithinAB);
  const isOnAC = v128.and(f32x4.lt(footAC, one), isPastAC);
  const isFromA = v128.or(isOnAB, isOnAC);
  const weightB = clamp(
    v128.bitselect(v128.and(footAB, isOnAB), v128.bitselect(planeB, footCB, isOnFace), isFromA),
    one,
  );
  const weightC = clamp(
    v128.bitselect(v128.and(footAC, isOnAC), v128.bitselect(planeC, one, isOnFace), isFromA),
    sub(one, weightB),
  );

  x = sub(sub(ax, mul(weightB, baX)), mul(weightC, caX));
  y = sub(sub(ay, mul(weightB, baY)), mul(weightC, caY));
  z = sub(sub(az, mul(weightB, baZ)), mul(weightC, caZ));
  upperBounds = dot(x, y, z, x, y, z);
  return squaredDepth(
    dot(x, y, z, ax, ay, az),
    dot(x, y, z, bx, by, bz),
    dot(x, y, z, cx, cy, cz),
    upperBounds,
  );
}

/** A NaN bound rules nothing out. */
export function lanesWithin(bounds: v128, squaredRadius: v128): i32 {
  return i32x4.bitmask(f32x4.gt(bounds, squaredRadius)) ^ 15;
}

/** Compared as integers, so that NaN too ends up between 0 and `high`. */
function clamp(value: v128, high: v128): v128 {
  return i32x4.min_s(i32x4.max_s(value, splat(0)), high);
}

/** How far along a direction the nearest corner is, squared, given the dot products with it. */
function squaredDepth(a: v128, b: v128, c: v128, squaredLength: v128): v128 {
  const depth = i32x4.max_s(i32x4.min_s(i32x4.min_s(a, b), c), splat(0));
  return mul(f32x4.div(depth, add(squaredLength, splat(LEAST_SQUARE))), depth);
}
