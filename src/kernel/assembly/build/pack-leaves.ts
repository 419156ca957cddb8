import {
  AXIS_WORDS,
  CHILDREN,
  COUNT_BITS,
  COUNT_MASK,
  HIGH_X,
  LINK,
  NODE_BYTES,
  NO_CHILD,
} from '../../node-format';
import { writeChildBox } from '../child-box';
import { pmax, pmin, splat, swapHalves, swapPairs } from '../lanes';
import { leafAddress, rowBytesOf } from '../leaf';
import { cornerCount, vertexAt } from './staged-mesh';

const LANE_BYTES = memory.data<i32>([0, 4, 8, 12], 16);

/** Copies the staged mesh into `leaves`, and fits the nodes' boxes to it in the same sweep. */
export function packLeaves(nodes: usize, order: usize, leaves: usize): void {
  packNode(nodes, nodes, order, leaves);
}

/** Depth first, so that `order` is read and `leaves` are written straight through. */
function packNode(nodes: usize, node: usize, order: usize, leaves: usize): void {
  for (let slot = node; slot < node + 4 * CHILDREN; slot += 4) {
    const link = load<u32>(slot, 4 * LINK);
    if (link & COUNT_MASK) {
      packLeaf(slot, link, order, leaves);
    } else if (link !== NO_CHILD) {
      const child = nodes + (link >>> COUNT_BITS) * NODE_BYTES;
      packNode(nodes, child, order, leaves);
      fitToNode(slot, child);
    }
  }
}

/**
 * Rows are stored four words at a time, so a store can overwrite the start of the next row. Columns
 * are written from right to left and rows from top to bottom, so a later store always repairs that.
 * The start of the next leaf is saved first and restored last.
 */
function packLeaf(slot: usize, link: u32, order: usize, leaves: usize): void {
  // A global would be loaded again in each iteration of the loops.
  const corners = cornerCount;
  const rowBytes = rowBytesOf(link);
  const leaf = leafAddress(leaves, link, corners);
  const leafEnd = leaf + (1 + 3 * corners) * rowBytes;
  const nextLeaf = v128.load(leafEnd);
  const ids = order + 4 * (link >>> COUNT_BITS);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let lane = (<i32>(rowBytes - 4)) & ~15; lane >= 0; lane -= 16) {
    // Lanes past the end of the leaf repeat the first, so that they add nothing to the box.
    const isLive = i32x4.lt_s(
      i32x4.splat(lane),
      i32x4.sub(i32x4.splat(<i32>rowBytes), v128.load(LANE_BYTES)),
    );
    const four = v128.bitselect(v128.load(ids + lane), v128.load32_splat(ids), isLive);
    v128.store(leaf + lane, four);
    const first = i32x4.extract_lane(four, 0) * corners;
    const second = i32x4.extract_lane(four, 1) * corners;
    const third = i32x4.extract_lane(four, 2) * corners;
    const fourth = i32x4.extract_lane(four, 3) * corners;
    for (let corner: u32 = 0; corner < corners; corner++) {
      const a = vertexAt(first + corner);
      const b = vertexAt(second + corner);
      const c = vertexAt(third + corner);
      const d = vertexAt(fourth + corner);
      storeAsRows(leaf + lane + (1 + 3 * corner) * rowBytes, rowBytes, a, b, c, d);
      low = pmin(low, pmin(pmin(a, b), pmin(c, d)));
      high = pmax(high, pmax(pmax(a, b), pmax(c, d)));
    }
  }
  v128.store(leafEnd, nextLeaf);
  writeChildBox(slot, low, high);
}

function storeAsRows(at: usize, rowBytes: usize, a: v128, b: v128, c: v128, d: v128): void {
  const xyOfAC = f32x4.shuffle(a, c, 0, 4, 1, 5);
  const xyOfBD = f32x4.shuffle(b, d, 0, 4, 1, 5);
  const zOfAC = f32x4.shuffle(a, c, 2, 6, 3, 7);
  const zOfBD = f32x4.shuffle(b, d, 2, 6, 3, 7);
  v128.store(at, f32x4.shuffle(xyOfAC, xyOfBD, 0, 4, 1, 5));
  v128.store(at + rowBytes, f32x4.shuffle(xyOfAC, xyOfBD, 2, 6, 3, 7));
  v128.store(at + 2 * rowBytes, f32x4.shuffle(zOfAC, zOfBD, 0, 4, 1, 5));
}

function fitToNode(slot: usize, node: usize): void {
  for (let row = 0; row < 3 * 4 * AXIS_WORDS; row += 4 * AXIS_WORDS) {
    let low = v128.load(node + row);
    let high = v128.load(node + row, 4 * HIGH_X);
    low = pmin(low, swapHalves(low));
    high = pmax(high, swapHalves(high));
    v128.store32_lane(slot + row, pmin(low, swapPairs(low)), 0);
    v128.store32_lane(slot + row, pmax(high, swapPairs(high)), 0, 4 * HIGH_X);
  }
}
