import quickselect from 'quickselect';
import { emptyBox, exportBox, growBox, type Box } from '../../geometry/box.js';
import { dominantAxis, subtract, type Dimensions } from '../../geometry/vector.js';
import { idAt, readBox, type Primitives } from '../primitives/primitives.js';
import type { Part, Splitter } from './build-links.js';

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

/** Splits at the median, as CGAL does, unless the caller's function gives another split. */
export class MedianSplitter implements Splitter {
  readonly order: Uint32Array;
  /** Six numbers for each place: the low corner, then the high. */
  private readonly boxes: Float64Array;

  constructor(
    private readonly primitives: Primitives,
    private readonly callback: SplitFunction | null,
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

  split({ start, end }: Part, mustHalve: boolean): [Part, Part] {
    const places = this.order.subarray(start, end);
    const chosen = mustHalve ? null : this.splitByCallback(places);
    const middle = start + (chosen ?? this.splitAtMedian(places));
    return [
      { start, end: middle, weight: middle - start },
      { start: middle, end, weight: end - middle },
    ];
  }

  /** Reorders the places and returns the size of the first part, or null if the split failed. */
  private splitByCallback(places: Uint32Array): number | null {
    const dimensions: Dimensions = this.primitives.dimensions;
    const goesFirst = this.callback?.({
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
