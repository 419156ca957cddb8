import { emptyBox, growBox } from '../geometry/box.js';
import { float32Above, float32Below } from '../geometry/rounding.js';
import type { Vec3 } from '../geometry/vector.js';
import { HIGH_WORD, ID_MARK, ID_WORD, RECORD_WORDS } from '../kernel/box-record.js';
import { MAX_PRIMITIVES } from '../kernel/node-format.js';
import { buildBySah } from '../kernel/sah-builder.js';
import { fitBoxes, isFloat32, originFor } from './fit-boxes.js';
import { checkMesh } from './mesh-primitives.js';
import { idAt, readBox, type Primitives } from './primitives.js';
import { SplitBuilder, type SplitFunction } from './split-builder.js';
import { depthOf, type TreeData } from './tree-data.js';

export interface BuildOptions {
  /**
   * `'sah'` gives the fastest queries and the fastest build. `'median'` is CGAL's: along the
   * longest axis, at the median.
   * @defaultValue 'sah'
   */
  split?: 'sah' | 'median' | SplitFunction;
  /**
   * Answers are the same for both. Only `'float32'` trees are walked by the SIMD kernel.
   * @defaultValue 'float32'
   */
  boxes?: 'float32' | 'float64';
  /** Called now and then with the share of the work that is done, and last with 1. */
  onProgress?: (fraction: number) => void;
}

/** Builds only the buffers of a tree, as a worker does. `AabbTree.fromData` opens them. */
export function buildTreeData(primitives: Primitives, options: BuildOptions = {}): TreeData {
  const { split = 'sah', boxes = 'float32', onProgress } = options;
  checkInput(primitives, split, boxes);
  const { count } = primitives;
  const onPlaced = (placed: number): void => {
    if (placed < count) onProgress?.(placed / count);
  };

  const origin = split === 'sah' ? originOf(primitives) : ([0, 0, 0] as Vec3);
  const { links, order } =
    split === 'sah'
      ? buildBySah(count, (records) => writeRecords(primitives, origin, records), onPlaced)
      : new SplitBuilder(primitives, split === 'median' ? null : split, onPlaced).build();
  if (primitives.kind === 'custom') order.set(order.map((place) => primitives.ids[place]));

  const data: TreeData = {
    boxes: new Float32Array(links.buffer),
    links,
    preciseBoxes: boxes === 'float64' ? new Float64Array(links.length) : null,
    order,
    origin,
    depth: depthOf(links),
  };
  // The kernel's builder has already fitted the float32 boxes.
  if (split !== 'sah' || data.preciseBoxes) fitBoxes(data, primitives);
  onProgress?.(1);
  return data;
}

function checkInput(primitives: Primitives, split: unknown, boxes: unknown): void {
  if (!primitives?.kind) {
    throw new TypeError('A tree is built over triangles(), segments(), points() or custom()');
  }
  if (split !== 'sah' && split !== 'median' && typeof split !== 'function') {
    throw new TypeError(`split is "${String(split)}": it must be 'sah', 'median' or a function`);
  }
  if (boxes !== 'float32' && boxes !== 'float64') {
    throw new TypeError(`boxes is "${String(boxes)}": it must be 'float32' or 'float64'`);
  }
  if (primitives.count > MAX_PRIMITIVES) {
    throw new RangeError(`A tree holds ${MAX_PRIMITIVES} primitives, not ${primitives.count}`);
  }
  if (primitives.kind !== 'custom') checkMesh(primitives);
}

function originOf(primitives: Primitives): Vec3 {
  if (isFloat32(primitives)) return [0, 0, 0];
  const whole = emptyBox();
  const box = emptyBox();
  for (let place = 0; place < primitives.count; place++) {
    readBox(primitives, idAt(primitives, place), box);
    growBox(whole, box.min, box.max);
  }
  return originFor(whole);
}

function writeRecords(primitives: Primitives, origin: Vec3, records: Float32Array): void {
  const words = new Uint32Array(records.buffer, records.byteOffset, records.length);
  const box = emptyBox();
  for (let place = 0; place < primitives.count; place++) {
    const record = place * RECORD_WORDS;
    readBox(primitives, idAt(primitives, place), box);
    for (let axis = 0; axis < 3; axis++) {
      records[record + axis] = float32Below(box.min[axis] - origin[axis]);
      records[record + axis + HIGH_WORD] = float32Above(box.max[axis] - origin[axis]);
    }
    words[record + ID_WORD] = place | ID_MARK;
    words[record + ID_WORD + HIGH_WORD] = 0;
  }
}
