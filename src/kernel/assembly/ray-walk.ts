import { BLUR, DIRECTION, LIMIT, POSITION, REACH } from '../mailbox';
import { COUNT_BITS, COUNT_MASK, NODE_BYTES } from '../node-format';
import { crossTriangle, startRay } from './first-hit';
import { largestTerm, term, visitPrimitive } from './host';
import { firstLane, leafAddress, liveLanes, rowBytesOf } from './leaf';
import { aimAtBoxes, entryKeys } from './ray-boxes';
import { aimAtLeaves, pierced } from './ray-leaves';
import { ENTRY_BYTES, keyAt, linkAt, linkOf, nearestKey, pushFarther } from './walk-stack';

/** Visits, roughly nearest first, each primitive that the ray in the mailbox may meet. */
export function walkRay(nodes: usize, leaves: usize, cornerCount: u32): void {
  walk(nodes, leaves, cornerCount, false);
}

/** Finds the first hits of a run of rays on float32 triangles, without a call to TypeScript. */
export function castRun(nodes: usize, leaves: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    if (startRay(index)) walk(nodes, leaves, 3, true);
  }
}

function walk(nodes: usize, leaves: usize, cornerCount: u32, isSettling: bool): void {
  const reach = term(REACH);
  const speed = largestTerm(DIRECTION);
  const dx = term(DIRECTION) / speed;
  const dy = term(DIRECTION + 1) / speed;
  const dz = term(DIRECTION + 2) / speed;
  let x = term(POSITION);
  let y = term(POSITION + 1);
  let z = term(POSITION + 2);
  let blur = term(BLUR);

  // From far away float32 cannot tell boxes apart, so skip the empty part of the way.
  let skipped: f64 = 0;
  const remoteness = largestTerm(POSITION);
  if (remoteness > 32 * reach) {
    skipped = max(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) - 2 * reach, 0);
    x += skipped * dx;
    y += skipped * dy;
    z += skipped * dz;
    blur += 16 * f64.EPSILON * remoteness;
  }
  aimAtBoxes(x, y, z, dx, dy, dz, reach, blur);
  aimAtLeaves(x, y, z, dx, dy, dz, reach, blur);

  let limitKey = keyOf(term(LIMIT) * speed - skipped + blur);
  let top: usize = 0;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        let lanes = pierced(column, rowBytes, cornerCount) & liveLanes(column, rowEnd);
        for (; lanes; lanes &= lanes - 1) {
          if (isSettling) crossTriangle(firstLane(column, lanes), rowBytes);
          else visitPrimitive(firstLane(column, lanes), rowBytes);
          if (term(LIMIT) < 0) return;
          limitKey = keyOf(term(LIMIT) * speed - skipped + blur);
        }
      }
    } else {
      const node = nodes + (link >>> COUNT_BITS) * NODE_BYTES;
      const keys = entryKeys(node, limitKey);
      const nearest = nearestKey(keys);
      if (nearest >= 0) {
        top = pushFarther(top, node, keys);
        link = linkOf(node, nearest);
        continue;
      }
    }
    do {
      if (top === 0) return;
      top -= ENTRY_BYTES;
    } while (keyAt(top) > limitKey);
    link = linkAt(top);
  }
}

/** A little above the distance, as `entryKeys` may round up, and below +∞, where unused slots are. */
function keyOf(distance: f64): i32 {
  return reinterpret<i32>(<f32>min(distance * 1.000001, 1e38));
}
