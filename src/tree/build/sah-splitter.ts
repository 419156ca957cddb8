// The binned surface-area heuristic (Wald 2007), for where the kernel cannot run. It repeats the
// float32 operations of `kernel/assembly/build/sah-split.ts` in their order, so it builds the same
// tree. The reasons for its choices are given there.

import { emptyBox } from '../../geometry/box.js';
import { readBox } from '../primitives/primitives.js';
import type { Part, Splitter } from './build-links.js';
import type { SahInput } from './sah-input.js';

const { fround } = Math;

const BINS = 8;
const SMALLEST_SAMPLE = 128;
const LARGEST_SAMPLE = 4096;
const THICKNESS = 1 / 256;

/** A box is six numbers: its low corner, and then its high corner. */
const BOX = 6;
const HIGH = 3;

export class SahSplitter implements Splitter {
  readonly order: Uint32Array;
  /** The primitives' boxes. They move with `order`, so that a part is read straight through. */
  private readonly boxes: Float32Array;
  /** The same bytes, three words to a box, which is faster to move. Two finite floats make no NaN. */
  private readonly boxWords: Float64Array;
  private readonly sampleSize: number;

  // The bins of one axis. A bin's box is valid only if its count is above zero.
  private readonly bins = new Float32Array(BOX * BINS);
  private readonly counts = new Int32Array(BINS);
  /** For each bin, the area of that bin and all above it. */
  private readonly areasAbove = new Float32Array(BINS);
  private readonly whole = new Float32Array(BOX);
  private readonly gathered = new Float32Array(BOX);
  /** The cheapest plane so far. It lies below `bin`, so 0 means that there is none. */
  private readonly best = {
    cost: NaN,
    axis: 0,
    bin: 0,
    origin: NaN,
    scale: NaN,
    low: NaN,
    high: NaN,
  };

  constructor({ mesh, origin }: SahInput) {
    this.order = new Uint32Array(mesh.count);
    this.boxes = new Float32Array(BOX * mesh.count);
    this.boxWords = new Float64Array(this.boxes.buffer);
    const box = emptyBox();
    for (let id = 0; id < mesh.count; id++) {
      readBox(mesh, id, box);
      this.order[id] = id;
      for (let axis = 0; axis < 3; axis++) {
        this.boxes[BOX * id + axis] = box.min[axis] - origin[axis];
        this.boxes[BOX * id + HIGH + axis] = box.max[axis] - origin[axis];
      }
    }
    this.sampleSize = sampleSizeFor(this.boxes);
  }

  split({ start, end, weight }: Part, mustHalve: boolean): [Part, Part] {
    const stride = Math.max(Math.floor((end - start) / this.sampleSize), 1);
    let middle = mustHalve ? start : this.splitBySample(start, end, stride);
    if (!mustHalve && middle === start && stride > 1) middle = this.splitBySample(start, end, 1);
    const isHalved = middle === start || middle === end;
    if (isHalved) middle = start + ((end - start) >> 1);
    return [
      { start, end: middle, weight: fround(weight * (isHalved ? 0.5 : this.best.low)) },
      { start: middle, end, weight: fround(weight * (isHalved ? 0.5 : this.best.high)) },
    ];
  }

  /** Returns where the second part starts, or `start` if no plane divides the sample. */
  private splitBySample(start: number, end: number, stride: number): number {
    const { boxes, whole, best } = this;
    clearBox(whole);
    for (let place = start; place < end; place += stride) growBy(whole, 0, boxes, BOX * place);
    const longest = Math.max(whole[3] - whole[0], whole[4] - whole[1], whole[5] - whole[2]);
    const perUnit = fround(1 / fround(longest));
    const sampled = Math.ceil((end - start) / stride);

    best.cost = Infinity;
    best.bin = 0;
    for (let axis = 0; axis < 3; axis++) {
      let lowest = Infinity;
      let highest = -Infinity;
      for (let place = start; place < end; place += stride) {
        const centre = centreOf(boxes, place, axis);
        if (centre < lowest) lowest = centre;
        if (centre > highest) highest = centre;
      }
      if (!(highest > lowest)) continue;
      const scale = fround(fround(BINS * 0.9999) / fround(highest - lowest));
      this.fillBins(start, end, stride, axis, lowest, scale);
      if (!this.findCheaperPlane(sampled, perUnit)) continue;
      best.axis = axis;
      best.origin = lowest;
      best.scale = scale;
    }
    if (best.bin === 0) return start;
    const wholeArea = areaOf(whole, perUnit);
    best.low = fround(best.low / wholeArea);
    best.high = fround(best.high / wholeArea);
    return this.partition(start, end);
  }

  private fillBins(
    start: number,
    end: number,
    stride: number,
    axis: number,
    origin: number,
    scale: number,
  ): void {
    const { boxes, bins, counts } = this;
    for (let bin = 0; bin < BINS; bin++) counts[bin] = 0;
    for (let place = start; place < end; place += stride) {
      const position = fround(fround(centreOf(boxes, place, axis) - origin) * scale);
      const bin = position >= BINS - 1 ? BINS - 1 : position | 0;
      if (counts[bin]++ > 0) growBy(bins, BOX * bin, boxes, BOX * place);
      else for (let at = 0; at < BOX; at++) bins[BOX * bin + at] = boxes[BOX * place + at];
    }
  }

  /** Returns whether a plane between the bins beats `best`, which then has its sides' areas. */
  private findCheaperPlane(count: number, perUnit: number): boolean {
    const { bins, counts, areasAbove, gathered, best } = this;
    clearBox(gathered);
    for (let bin = BINS - 1, area = 0; bin > 0; bin--) {
      if (counts[bin] > 0) {
        growBy(gathered, 0, bins, BOX * bin);
        area = areaOf(gathered, perUnit);
      }
      areasAbove[bin] = area;
    }
    const costBefore = best.cost;
    clearBox(gathered);
    for (let bin = 0, below = 0; bin < BINS - 1; bin++) {
      if (counts[bin] === 0) continue;
      below += counts[bin];
      if (below === count) break;
      growBy(gathered, 0, bins, BOX * bin);
      const low = areaOf(gathered, perUnit);
      const high = areasAbove[bin + 1];
      const cost = fround(costOf(low, below) + costOf(high, count - below));
      if (!(cost < best.cost)) continue;
      best.cost = cost;
      best.bin = bin + 1;
      best.low = low;
      best.high = high;
    }
    return best.cost < costBefore;
  }

  /** Lomuto's partition by the best plane. It swaps at every step, as the kernel's does. */
  private partition(start: number, end: number): number {
    const { boxes, boxWords, order } = this;
    const { axis, bin, origin, scale } = this.best;
    let middle = start;
    for (let place = start; place < end; place++) {
      const isLow = fround(fround(centreOf(boxes, place, axis) - origin) * scale) < bin;
      const id = order[place];
      order[place] = order[middle];
      order[middle] = id;
      for (let at = 0; at < 3; at++) {
        const word = boxWords[3 * place + at];
        boxWords[3 * place + at] = boxWords[3 * middle + at];
        boxWords[3 * middle + at] = word;
      }
      middle += Number(isLow);
    }
    return middle;
  }
}

/** The sample grows with the mean square of the boxes' sizes over their squared mean. */
function sampleSizeFor(boxes: Float32Array): number {
  const sums = new Float32Array(3);
  const squares = new Float32Array(3);
  for (let box = 0; box < boxes.length; box += BOX) {
    for (let axis = 0; axis < 3; axis++) {
      const size = fround(boxes[box + HIGH + axis] - boxes[box + axis]);
      sums[axis] += size;
      squares[axis] += fround(size * size);
    }
  }
  const [sum, square] = [sums, squares].map(([x, y, z]) => fround(fround(x + y) + z));
  const sizeCount = fround(3 * fround(boxes.length / BOX));
  const variation = fround(fround(square / sum) * fround(sizeCount / sum));
  const wanted = Math.min(SMALLEST_SAMPLE * variation, LARGEST_SAMPLE);
  return wanted > SMALLEST_SAMPLE ? Math.floor(wanted) : SMALLEST_SAMPLE;
}

/** Twice the centre of a box on one axis. */
const centreOf = (boxes: Float32Array, place: number, axis: number): number =>
  fround(boxes[BOX * place + axis] + boxes[BOX * place + HIGH + axis]);

/** Leaves are priced in blocks of four primitives. */
const costOf = (area: number, count: number): number => fround(area * fround((count + 3) >> 2));

/** Half the surface area of a box, in units of its part's longest side. */
function areaOf(box: Float32Array, perUnit: number): number {
  const x = fround(fround(fround(box[3] - box[0]) * perUnit) + THICKNESS);
  const y = fround(fround(fround(box[4] - box[1]) * perUnit) + THICKNESS);
  const z = fround(fround(fround(box[5] - box[2]) * perUnit) + THICKNESS);
  return fround(fround(x * fround(y + z)) + fround(y * z));
}

function clearBox(box: Float32Array): void {
  box[0] = box[1] = box[2] = Infinity;
  box[3] = box[4] = box[5] = -Infinity;
}

function growBy(target: Float32Array, to: number, source: Float32Array, from: number): void {
  if (source[from] < target[to]) target[to] = source[from];
  if (source[from + 1] < target[to + 1]) target[to + 1] = source[from + 1];
  if (source[from + 2] < target[to + 2]) target[to + 2] = source[from + 2];
  if (source[from + 3] > target[to + 3]) target[to + 3] = source[from + 3];
  if (source[from + 4] > target[to + 4]) target[to + 4] = source[from + 4];
  if (source[from + 5] > target[to + 5]) target[to + 5] = source[from + 5];
}
