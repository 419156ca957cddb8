import {
  CHILDREN,
  COUNT_BITS,
  HALVING_DEPTH,
  LINK,
  MAX_DEPTH,
  MAX_LEAF_SIZE,
  NODE_BYTES,
  NO_CHILD,
  RECORD_BYTES,
} from '../../node-format';
import { writeChildBox } from '../child-box';
import { reportProgress } from '../host';
import { add, mul, pmax, pmin, splat, sub } from '../lanes';
import { idOfRecord, writeRecord } from './box-record';
import { halveRange, highShare, lowShare, sizeSample, splitRange } from './sah-split';
import { cornerOf } from './staged-mesh';

/** A child that is being formed: the start and the end of its records, and its relative area. */
const RANGE_BYTES: usize = 12;
const END: usize = 4;
const AREA: usize = 8;
const RANGES = memory.data(<i32>RANGE_BYTES * CHILDREN * (MAX_DEPTH + 1), 16);

/** The low and the high corner around the child that was last finished. */
const FINISHED = memory.data(32, 16);

/** Progress is reported about once for this many primitives. */
const REPORT_BYTES: usize = RECORD_BYTES << 15;

let firstRecord: usize = 0;
let firstNode: usize = 0;
let nodeCount: u32 = 0;
let nextReport: usize = 0;

/**
 * Builds nodes at `nodes` over the `count` primitives of the staged mesh, and returns how many.
 * `records` is scratch, with 32 bytes for each primitive; afterwards it begins with the leaf order.
 */
export function buildNodes(records: usize, count: u32, nodes: usize): u32 {
  firstRecord = records;
  firstNode = nodes;
  nodeCount = 1;
  nextReport = records + REPORT_BYTES;
  writeRecords(records, count);
  buildNode(0, records, records + count * RECORD_BYTES, 1);
  for (let place: u32 = 0; place < count; place++) {
    store<u32>(records + 4 * place, idOfRecord(records + place * RECORD_BYTES));
  }
  return nodeCount;
}

function writeRecords(records: usize, count: u32): void {
  let sizes = splat(0);
  let squares = splat(0);
  for (let id: u32 = 0; id < count; id++) {
    const a = cornerOf(id, 0);
    const b = cornerOf(id, 1);
    const c = cornerOf(id, 2);
    const low = pmin(pmin(a, b), c);
    const high = pmax(pmax(a, b), c);
    writeRecord(records + id * RECORD_BYTES, low, high, id);
    const size = sub(high, low);
    sizes = add(sizes, size);
    squares = add(squares, mul(size, size));
  }
  sizeSample(count, sizes, squares);
}

/** Returns the node's link, and leaves its box in FINISHED. */
function buildNode(index: u32, start: usize, end: usize, depth: i32): u32 {
  const node = firstNode + index * NODE_BYTES;
  const ranges = RANGES + depth * CHILDREN * RANGE_BYTES;
  const childCount = divide(ranges, start, end, depth);

  let nextIndex = nodeCount;
  for (let range = ranges; range < ranges + childCount * RANGE_BYTES; range += RANGE_BYTES) {
    nodeCount += <u32>!isLeaf(load<usize>(range), load<usize>(range, END));
  }

  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let child = 0; child < CHILDREN; child++) {
    const range = ranges + child * RANGE_BYTES;
    const from = child < childCount ? load<usize>(range) : end;
    const to = child < childCount ? load<usize>(range, END) : end;
    const link = isLeaf(from, to)
      ? buildLeaf(from, to)
      : buildNode(nextIndex++, from, to, depth + 1);
    store<u32>(node + 4 * child, link, 4 * LINK);
    writeChildBox(node + 4 * child, v128.load(FINISHED), v128.load(FINISHED, 16));
    low = pmin(low, v128.load(FINISHED));
    high = pmax(high, v128.load(FINISHED, 16));
  }
  v128.store(FINISHED, low);
  v128.store(FINISHED, high, 16);

  if (end >= nextReport) {
    nextReport = end + REPORT_BYTES;
    reportProgress(<u32>((end - firstRecord) / RECORD_BYTES));
  }
  return index << COUNT_BITS;
}

function isLeaf(start: usize, end: usize): bool {
  return end - start <= <usize>MAX_LEAF_SIZE * RECORD_BYTES;
}

/** Splits the largest part until there are four, or none is worth it. Parts stay in order. */
function divide(ranges: usize, start: usize, end: usize, depth: i32): i32 {
  writeRange(ranges, start, end, 1);
  let count = 1;
  for (; count < CHILDREN; count++) {
    const last = ranges + count * RANGE_BYTES;
    let largest: usize = 0;
    let largestArea: f32 = -1;
    for (let range = ranges; range < last; range += RANGE_BYTES) {
      const isOverOneBlock = load<usize>(range, END) - load<usize>(range) > <usize>4 * RECORD_BYTES;
      if (isOverOneBlock && !(load<f32>(range, AREA) <= largestArea)) {
        largest = range;
        largestArea = load<f32>(range, AREA);
      }
    }
    if (!largest) break;

    const from = load<usize>(largest);
    const to = load<usize>(largest, END);
    const middle = depth < HALVING_DEPTH ? splitRange(from, to) : halveRange(from, to);
    for (let range = last - RANGE_BYTES; range > largest; range -= RANGE_BYTES) {
      const area = load<f32>(range, AREA);
      writeRange(range + RANGE_BYTES, load<usize>(range), load<usize>(range, END), area);
    }
    writeRange(largest, from, middle, largestArea * lowShare);
    writeRange(largest + RANGE_BYTES, middle, to, largestArea * highShare);
  }
  return count;
}

function writeRange(range: usize, start: usize, end: usize, area: f32): void {
  store<usize>(range, start);
  store<usize>(range, end, END);
  store<f32>(range, area, AREA);
}

/** Returns the leaf's link, and leaves its box in FINISHED. No records make an unused slot. */
function buildLeaf(start: usize, end: usize): u32 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let record = start; record < end; record += RECORD_BYTES) {
    low = pmin(low, v128.load(record));
    high = pmax(high, v128.load(record, 16));
  }
  v128.store(FINISHED, low);
  v128.store(FINISHED, high, 16);
  if (start === end) return NO_CHILD;
  return <u32>(
    ((((start - firstRecord) / RECORD_BYTES) << COUNT_BITS) | ((end - start) / RECORD_BYTES))
  );
}
