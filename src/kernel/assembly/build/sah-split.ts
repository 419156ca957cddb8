// One step of the binned surface-area heuristic (Wald 2007), on all three axes at once.
// `tree/build/sah-splitter.ts` repeats these operations in TypeScript, and must change with them.

import { RECORD_BYTES } from '../../node-format';
import { add, mul, pmax, pmin, splat, sub } from '../lanes';

const BINS = 8;
const SMALLEST_SAMPLE: f32 = 128;
const LARGEST_SAMPLE: f32 = 4096;

/** A bin is the low and the high corner of its box, then its count. */
const BIN_BYTES: usize = 64;
const HIGH: usize = 16;
const COUNT: usize = 32;
const AXIS_BYTES: usize = BINS * BIN_BYTES;
const X_BINS = memory.data(<i32>(3 * AXIS_BYTES), 64);

// For each bin, the area and then the cost of it and all bins to one side. A lane is an axis.
const SUM_BYTES = 32;
const BELOW = memory.data(BINS * SUM_BYTES, 16);
const ABOVE = memory.data(BINS * SUM_BYTES, 16);

/** Boxes count as at least this thick, relative to their range, so that lines have a cost too. */
const THICKNESS: f64 = 1.0 / 256;

/** After a split, the estimated areas of the two parts, as shares of the whole. */
export let lowShare: f32 = 0;
export let highShare: f32 = 0;

/** A larger range is judged from an even sample of about this many boxes. */
let sampleSize: usize = 0;

/**
 * A small sample misses the few long triangles that decide a CAD model's cost. So it grows with the
 * mean square of the boxes' sizes over their squared mean, which is near 1 for a scan.
 */
export function sizeSample(count: u32, sumsOfSizes: v128, sumsOfSquares: v128): void {
  const sum = sumOfAxes(sumsOfSizes);
  const sizeVariation = (sumOfAxes(sumsOfSquares) / sum) * ((3 * <f32>count) / sum);
  const wanted = min(SMALLEST_SAMPLE * sizeVariation, LARGEST_SAMPLE);
  sampleSize = <usize>(wanted > SMALLEST_SAMPLE ? wanted : SMALLEST_SAMPLE);
}

function sumOfAxes(a: v128): f32 {
  return f32x4.extract_lane(a, 0) + f32x4.extract_lane(a, 1) + f32x4.extract_lane(a, 2);
}

/** Partitions the records in place, and returns where the second part starts. Neither is empty. */
export function splitRange(start: usize, end: usize): usize {
  const stride = max<usize>((end - start) / (sampleSize * RECORD_BYTES), 1) * RECORD_BYTES;
  let middle = splitBySample(start, end, stride);
  if (middle === start && stride > <usize>RECORD_BYTES) {
    middle = splitBySample(start, end, RECORD_BYTES);
  }
  // If all centres coincide, any halving is the median.
  return middle === start || middle === end ? halveRange(start, end) : middle;
}

export function halveRange(start: usize, end: usize): usize {
  lowShare = highShare = 0.5;
  return start + ((end - start) / (2 * RECORD_BYTES)) * RECORD_BYTES;
}

/** Twice the centre of a record's box. */
function centreOf(record: usize): v128 {
  return add(v128.load(record), v128.load(record, HIGH));
}

/** Returns `start` if no plane divides the sample. */
function splitBySample(start: usize, end: usize, stride: usize): usize {
  let lowest = centreOf(start);
  let highest = lowest;
  for (let record = start + stride; record < end; record += stride) {
    const centre = centreOf(record);
    lowest = pmin(lowest, centre);
    highest = pmax(highest, centre);
  }
  const spread = sub(highest, lowest);
  const binsPerUnit = v128.and(f32x4.div(splat(BINS * 0.9999), spread), f32x4.gt(spread, splat(0)));
  fillBins(start, end, stride, lowest, binsPerUnit);

  const best = cheapestPlane();
  if (best < 0) return start;
  v128.store(ABOVE, lowest);
  v128.store(ABOVE, binsPerUnit, 16);
  const axisOffset = (<usize>(best / BINS)) << 2;
  const origin = load<f32>(ABOVE + axisOffset);
  const scale = load<f32>(ABOVE + axisOffset, 16);
  return partition(start, end, axisOffset, origin, scale, <f32>(best % BINS));
}

function fillBins(start: usize, end: usize, stride: usize, lowest: v128, binsPerUnit: v128): void {
  for (let bin = X_BINS; bin < X_BINS + 3 * AXIS_BYTES; bin += BIN_BYTES) {
    v128.store(bin, splat(Infinity));
    v128.store(bin, splat(-Infinity), HIGH);
    store<i32>(bin, 0, COUNT);
  }
  for (let record = start; record < end; record += stride) {
    const low = v128.load(record);
    const high = v128.load(record, HIGH);
    const place = i32x4.trunc_sat_f32x4_s(mul(sub(add(low, high), lowest), binsPerUnit));
    const offsets = i32x4.shl(i32x4.min_u(place, i32x4.splat(BINS - 1)), <i32>ctz(BIN_BYTES));
    addToBin(X_BINS + i32x4.extract_lane(offsets, 0), low, high);
    addToBin(X_BINS + AXIS_BYTES + i32x4.extract_lane(offsets, 1), low, high);
    addToBin(X_BINS + 2 * AXIS_BYTES + i32x4.extract_lane(offsets, 2), low, high);
  }
}

function addToBin(bin: usize, low: v128, high: v128): void {
  v128.store(bin, pmin(v128.load(bin), low));
  v128.store(bin, pmax(v128.load(bin, HIGH), high), HIGH);
  store<i32>(bin, load<i32>(bin, COUNT) + 1, COUNT);
}

/** `axis × BINS + bin` for the plane below that bin, or -1. Sets the shares. */
function cheapestPlane(): i32 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let bin = X_BINS; bin < X_BINS + AXIS_BYTES; bin += BIN_BYTES) {
    low = pmin(low, v128.load(bin));
    high = pmax(high, v128.load(bin, HIGH));
  }
  // In units of the range's own size, areas neither overflow nor depend on the model's scale.
  const size = sub(high, low);
  const longest = max(
    max(f32x4.extract_lane(size, 0), f32x4.extract_lane(size, 1)),
    f32x4.extract_lane(size, 2),
  );
  const perUnit = f32x4.splat(1 / longest);
  sweep(BINS - 1, -1, perUnit, ABOVE);
  sweep(0, 1, perUnit, BELOW);

  let bestCosts = splat(Infinity);
  let bestBins = i32x4.splat(0);
  for (let bin = 1; bin < BINS; bin++) {
    const costs = add(
      v128.load(BELOW + (bin - 1) * SUM_BYTES, 16),
      v128.load(ABOVE + bin * SUM_BYTES, 16),
    );
    // An empty side costs NaN, and never wins.
    const isCheaper = f32x4.lt(costs, bestCosts);
    bestCosts = v128.bitselect(costs, bestCosts, isCheaper);
    bestBins = v128.bitselect(i32x4.splat(bin), bestBins, isCheaper);
  }
  const costX = f32x4.extract_lane(bestCosts, 0);
  const costY = f32x4.extract_lane(bestCosts, 1);
  const costZ = f32x4.extract_lane(bestCosts, 2);
  const axis = select(2, <i32>(costY < costX), costZ < min(costX, costY));
  const bin = select(
    i32x4.extract_lane(bestBins, 2),
    select(i32x4.extract_lane(bestBins, 1), i32x4.extract_lane(bestBins, 0), axis),
    axis === 2,
  );
  if (bin === 0) return -1;
  const whole = f32x4.extract_lane(areas(size, size, size, perUnit), 0);
  lowShare = load<f32>(BELOW + (bin - 1) * SUM_BYTES + (axis << 2)) / whole;
  highShare = load<f32>(ABOVE + bin * SUM_BYTES + (axis << 2)) / whole;
  return axis * BINS + bin;
}

/** Gathers bins from one end, and writes the area and the cost of all so far into `table`. */
function sweep(first: i32, step: i32, perUnit: v128, table: usize): void {
  let lowX = splat(Infinity);
  let lowY = lowX;
  let lowZ = lowX;
  let highX = splat(-Infinity);
  let highY = highX;
  let highZ = highX;
  let counts = i32x4.splat(0);
  for (let index = first, left = BINS - 1; left; index += step, left--) {
    const bin = X_BINS + index * BIN_BYTES;
    lowX = pmin(lowX, v128.load(bin));
    lowY = pmin(lowY, v128.load(bin, AXIS_BYTES));
    lowZ = pmin(lowZ, v128.load(bin, 2 * AXIS_BYTES));
    highX = pmax(highX, v128.load(bin, HIGH));
    highY = pmax(highY, v128.load(bin, AXIS_BYTES + HIGH));
    highZ = pmax(highZ, v128.load(bin, 2 * AXIS_BYTES + HIGH));
    let added = v128.load32_zero(bin, COUNT);
    added = v128.load32_lane(bin, added, 1, AXIS_BYTES + COUNT);
    added = v128.load32_lane(bin, added, 2, 2 * AXIS_BYTES + COUNT);
    counts = i32x4.add(counts, added);

    const area = areas(sub(highX, lowX), sub(highY, lowY), sub(highZ, lowZ), perUnit);
    // Leaves are tested four at a time, so they are priced that way.
    const blocks = f32x4.convert_i32x4_s(i32x4.shr_u(i32x4.add(counts, i32x4.splat(3)), 2));
    v128.store(table + index * SUM_BYTES, area);
    v128.store(table + index * SUM_BYTES, mul(area, blocks), 16);
  }
}

/** Half the surface areas of three boxes, given their sizes, in the first three lanes. */
function areas(first: v128, second: v128, third: v128, perUnit: v128): v128 {
  const xy = f32x4.shuffle(first, second, 0, 4, 1, 5);
  const zz = f32x4.shuffle(first, second, 2, 6, 3, 7);
  const x = add(mul(f32x4.shuffle(xy, third, 0, 1, 4, 4), perUnit), splat(THICKNESS));
  const y = add(mul(f32x4.shuffle(xy, third, 2, 3, 5, 5), perUnit), splat(THICKNESS));
  const z = add(mul(f32x4.shuffle(zz, third, 0, 1, 6, 6), perUnit), splat(THICKNESS));
  return add(mul(x, add(y, z)), mul(y, z));
}

/** Lomuto's partition, without a branch to mispredict. It bins exactly as `fillBins` does. */
function partition(
  start: usize,
  end: usize,
  axis: usize,
  origin: f32,
  scale: f32,
  bin: f32,
): usize {
  let middle = start;
  for (let record = start; record < end; record += RECORD_BYTES) {
    const centre = load<f32>(record + axis) + load<f32>(record + axis, HIGH);
    const low = v128.load(record);
    const high = v128.load(record, HIGH);
    v128.store(record, v128.load(middle));
    v128.store(record, v128.load(middle, HIGH), HIGH);
    v128.store(middle, low);
    v128.store(middle, high, HIGH);
    middle += <usize>((centre - origin) * scale < bin) * RECORD_BYTES;
  }
  return middle;
}
