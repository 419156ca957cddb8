// Along any unit vector, no point of a triangle is nearer than its nearest corner. So any guess
// at the direction of the closest point gives a lower bound on the distance, and a good guess
// gives a tight one. Rounding in the guess can cost time but never an answer.

import { UNDERFLOW, add, all, difference, dot, least, most, mul, sub } from './lanes';
import { cornerOffset } from './leaf';
import { pointX, pointY, pointZ } from './point-boxes';

/** Lower bounds on the distances from the loaded point to four primitives, tight where within `radius`. */
export function distanceBounds(
  column: usize,
  rowBytes: usize,
  cornerCount: u32,
  radius: f32,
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
  const rough = f32x4.div(
    least3(dot(x, y, z, ax, ay, az), dot(x, y, z, bx, by, bz), dot(x, y, z, cx, cy, cz)),
    lengthOf(x, y, z),
  );
  if (i32x4.all_true(f32x4.gt(rough, f32x4.splat(radius)))) return rough;

  // Towards the closest point of the three edges.
  const abX = sub(bx, ax);
  const abY = sub(by, ay);
  const abZ = sub(bz, az);
  let t = footOnEdge(ax, ay, az, abX, abY, abZ);
  x = add(ax, mul(t, abX));
  y = add(ay, mul(t, abY));
  z = add(az, mul(t, abZ));

  const bcX = sub(cx, bx);
  const bcY = sub(cy, by);
  const bcZ = sub(cz, bz);
  t = footOnEdge(bx, by, bz, bcX, bcY, bcZ);
  let footX = add(bx, mul(t, bcX));
  let footY = add(by, mul(t, bcY));
  let footZ = add(bz, mul(t, bcZ));
  let isNearer = isShorter(footX, footY, footZ, x, y, z);
  x = v128.bitselect(footX, x, isNearer);
  y = v128.bitselect(footY, y, isNearer);
  z = v128.bitselect(footZ, z, isNearer);

  const caX = sub(ax, cx);
  const caY = sub(ay, cy);
  const caZ = sub(az, cz);
  t = footOnEdge(cx, cy, cz, caX, caY, caZ);
  footX = add(cx, mul(t, caX));
  footY = add(cy, mul(t, caY));
  footZ = add(cz, mul(t, caZ));
  isNearer = isShorter(footX, footY, footZ, x, y, z);
  x = v128.bitselect(footX, x, isNearer);
  y = v128.bitselect(footY, y, isNearer);
  z = v128.bitselect(footZ, z, isNearer);
  const toEdges = f32x4.div(
    least3(dot(x, y, z, ax, ay, az), dot(x, y, z, bx, by, bz), dot(x, y, z, cx, cy, cz)),
    lengthOf(x, y, z),
  );

  // Along the normal, either way. Made a unit vector first, since it is the size of an area.
  x = difference(abY, bcZ, abZ, bcY);
  y = difference(abZ, bcX, abX, bcZ);
  z = difference(abX, bcY, abY, bcX);
  const shrink = f32x4.div(all(1), lengthOf(x, y, z));
  x = mul(x, shrink);
  y = mul(y, shrink);
  z = mul(z, shrink);
  const heightA = dot(x, y, z, ax, ay, az);
  const heightB = dot(x, y, z, bx, by, bz);
  const heightC = dot(x, y, z, cx, cy, cz);
  const toPlane = most(
    least3(heightA, heightB, heightC),
    f32x4.neg(most(most(heightA, heightB), heightC)),
  );
  return most(toEdges, toPlane);
}

/** A NaN bound rules nothing out. */
export function lanesWithin(bounds: v128, radius: f32): i32 {
  return i32x4.bitmask(f32x4.gt(bounds, f32x4.splat(radius))) ^ 15;
}

function least3(a: v128, b: v128, c: v128): v128 {
  return least(least(a, b), c);
}

/** Never too short, even where the squares underflow. */
function lengthOf(x: v128, y: v128, z: v128): v128 {
  return f32x4.sqrt(add(dot(x, y, z, x, y, z), all(UNDERFLOW * 1e-7)));
}

function isShorter(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.lt(dot(ax, ay, az, ax, ay, az), dot(bx, by, bz, bx, by, bz));
}

/** How far along an edge its point closest to zero is, from 0 to 1. An edge of no length gives 0. */
function footOnEdge(x: v128, y: v128, z: v128, edgeX: v128, edgeY: v128, edgeZ: v128): v128 {
  const along = f32x4.neg(dot(x, y, z, edgeX, edgeY, edgeZ));
  const t = f32x4.div(along, dot(edgeX, edgeY, edgeZ, edgeX, edgeY, edgeZ));
  return least(all(1), most(all(0), t));
}
