import quickselect from 'quickselect';
import { emptyBox, exportBox, growBox, type Box } from '../../geometry/box.js';
import { dominantAxis, subtract, type Dimensions } from '../../geometry/vector.js';
import {
  CHILDREN,
  COUNT_BITS,
  HALVING_DEPTH,
  LINK,
  MAX_LEAF_SIZE,
  NODE_WORDS,
} from '../../kernel/node-format.js';
import type { TreeData } from '../data/tree-data.js';
import { idAt, readBox, type Primitives } from '../primitives/primitives.js';

/** The primitives that a split function must divide into two groups. */
export interface SplitRange {
  ids: number[];
  bounds: Box<number[]>;
  /** The box of each of `ids`. */
  boxes: Box<number[]>[];
}

/**
 * Says, for each primitive of the range, whether it goes into the first part. If it returns null or
 * leaves a part empty, the range is split at its median.
 */
export type SplitFunction = (range: SplitRange) => ArrayLike<boolean> | null;

type Range = [start: number, end: number];

/** Builds the links of a tree from the top down, by CGAL's median split or by the caller's. */
export class SplitBuilder {
  /** Positions in the caller's input. Splitting rearranges them into leaf order. */
  private readonly order: Uint32Array;
  /** Six numbers for each place: the low corner, then the high. */
  private readonly boxes: Float64Array;
  private readonly links: number[] = [];

  constructor(
    private readonly primitives: Primitives,
    private readonly split: SplitFunction | null,
    private readonly onPlaced?: (count: number) => void,
  ) {
    this.order = new Uint32Array(primitives.count).map((_, place) => place);
    this.boxes = new Float64Array(6 * primitives.count);
    const box = emptyBox();
    for (const place of this.order) {
      readBox(primitives, idAt(primitives, place), box);
      this.boxes.set(box.min, 6 * place);
      this.boxes.set(box.max, 6 * place + 3);
    }
  }

  build(): Pick<TreeData, 'links' | 'order'> {
    this.addNode([0, this.order.length], 1);
    return { links: Uint32Array.from(this.links), order: this.order };
  }

  private addNode(whole: Range, depth: number): number {
    const node = this.links.length;
    for (let word = 0; word < NODE_WORDS; word++) this.links.push(0);
    this.divide(whole, depth).forEach(([start, end], child) => {
      this.links[node + child + LINK] =
        end - start > MAX_LEAF_SIZE
          ? this.addNode([start, end], depth + 1)
          : (start << COUNT_BITS) | (end - start);
    });
    if (whole[1] - whole[0] > 4096) this.onPlaced?.(whole[1]);
    return (node / NODE_WORDS) << COUNT_BITS;
  }

  /** Splits the largest part until there are four, or until all are small enough. */
  private divide(whole: Range, depth: number): Range[] {
    const parts = [whole];
    while (parts.length < CHILDREN) {
      const sizes = parts.map(([start, end]) => end - start);
      const largest = sizes.indexOf(Math.max(...sizes));
      if (sizes[largest] <= MAX_LEAF_SIZE / 2) break;
      const [start, end] = parts[largest];
      const places = this.order.subarray(start, end);
      const chosen = depth < HALVING_DEPTH ? this.splitByCallback(places) : null;
      const middle = start + (chosen ?? this.splitAtMedian(places));
      parts.splice(largest, 1, [start, middle], [middle, end]);
    }
    return parts;
  }

  /** Reorders the places and returns the size of the first part, or null if the split failed. */
  private splitByCallback(places: Uint32Array): number | null {
    const dimensions: Dimensions = this.primitives.dimensions;
    const goesFirst = this.split?.({
      ids: Array.from(places, (place) => idAt(this.primitives, place)),
      bounds: exportBox(this.boxAround(places), dimensions),
      boxes: Array.from(places, (place) => exportBox(this.boxAround([place]), dimensions)),
    });
    if (!goesFirst) return null;
    const first = places.filter((_, index) => goesFirst[index]);
    const second = places.filter((_, index) => !goesFirst[index]);
    if (first.length === 0 || second.length === 0) return null;
    places.set(first);
    places.set(second, first.length);
    return first.length;
  }

  private splitAtMedian(places: Uint32Array): number {
    const { boxes } = this;
    const { min, max } = this.boxAround(places);
    const axis = dominantAxis(subtract(max, min));
    const centre = (place: number): number => boxes[6 * place + axis] + boxes[6 * place + axis + 3];
    const half = places.length >> 1;
    const list = places as unknown as number[];
    quickselect(list, half, 0, places.length - 1, (a, b) => centre(a) - centre(b));
    return half;
  }

  private boxAround(places: ArrayLike<number>): Box {
    const around = emptyBox();
    const { min, max } = emptyBox();
    for (let index = 0; index < places.length; index++) {
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = this.boxes[6 * places[index] + axis];
        max[axis] = this.boxes[6 * places[index] + axis + 3];
      }
      growBox(around, min, max);
    }
    return around;
  }
}
