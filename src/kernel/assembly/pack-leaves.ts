import {
  AXIS_WORDS,
  CHILDREN,
  COUNT_BITS,
  COUNT_MASK,
  HIGH_X,
  LINK,
  NODE_BYTES,
  NO_CHILD,
} from '../node-format';
import { writeChildBox } from './child-box';
import { all, least, most } from './lanes';
import { cornerOffset, leafAddress, rowBytesOf } from './leaf';
import { cornerCount, cornerOf } from './staged-mesh';

/** Copies the staged mesh into `leaves`, and fits the nodes' boxes to it in the same sweep. */
export function packLeaves(nodes: usize, nodeCount: u32, order: usize, leaves: usize): void {
  for (let index = nodeCount; index > 0; index--) {
    packNode(nodes, nodes + (index - 1) * NODE_BYTES, order, leaves);
  }
}

function packNode(nodes: usize, node: usize, order: usize, leaves: usize): void {
  for (let slot = node; slot < node + 4 * CHILDREN; slot += 4) {
    const link = load<u32>(slot, 4 * LINK);
    if (link & COUNT_MASK) packLeaf(slot, link, order, leaves);
    else if (link !== NO_CHILD) fitToNode(slot, nodes + (link >>> COUNT_BITS) * NODE_BYTES);
  }
}

function packLeaf(slot: usize, link: u32, order: usize, leaves: usize): void {
  const rowBytes = rowBytesOf(link);
  const leaf = leafAddress(leaves, link, cornerCount);
  const ids = order + 4 * (link >>> COUNT_BITS);
  const bOffset = cornerOffset(1, cornerCount, rowBytes);
  const cOffset = cornerOffset(2, cornerCount, rowBytes);
  let low = all(Infinity);
  let high = all(-Infinity);
  for (let lane: usize = 0; lane < rowBytes; lane += 4) {
    const id = load<u32>(ids + lane);
    const a = cornerOf(id, 0);
    const b = cornerOf(id, 1);
    const c = cornerOf(id, 2);
    store<u32>(leaf + lane, id);
    writeCorner(leaf + lane + rowBytes, rowBytes, a);
    writeCorner(leaf + lane + bOffset, rowBytes, b);
    writeCorner(leaf + lane + cOffset, rowBytes, c);
    low = least(low, least(least(a, b), c));
    high = most(high, most(most(a, b), c));
  }
  writeChildBox(slot, low, high);
}

function writeCorner(at: usize, rowBytes: usize, corner: v128): void {
  v128.store32_lane(at, corner, 0);
  v128.store32_lane(at + rowBytes, corner, 1);
  v128.store32_lane(at + 2 * rowBytes, corner, 2);
}

function fitToNode(slot: usize, node: usize): void {
  for (let row = 0; row < 3 * 4 * AXIS_WORDS; row += 4 * AXIS_WORDS) {
    let low = v128.load(node + row);
    let high = v128.load(node + row, 4 * HIGH_X);
    low = least(low, f32x4.shuffle(low, low, 2, 3, 0, 1));
    high = most(high, f32x4.shuffle(high, high, 2, 3, 0, 1));
    v128.store32_lane(slot + row, least(low, f32x4.shuffle(low, low, 1, 0, 3, 2)), 0);
    v128.store32_lane(slot + row, most(high, f32x4.shuffle(high, high, 1, 0, 3, 2)), 0, 4 * HIGH_X);
  }
}
