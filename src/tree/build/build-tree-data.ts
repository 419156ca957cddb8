import { MAX_PRIMITIVES } from '../../kernel/node-format.js';
import { depthOf, type TreeData } from '../data/tree-data.js';
import { checkMesh } from '../primitives/mesh-primitives.js';
import { isFloat32, type Primitives } from '../primitives/primitives.js';
import { buildInKernel } from '../wasm/kernel-build.js';
import { kernelFailure } from '../wasm/kernel-support.js';
import { buildLinks } from './build-links.js';
import { fitBoxes } from './fit-boxes.js';
import { MedianSplitter, type SplitFunction } from './median-splitter.js';
import { sahInputOf } from './sah-input.js';
import { SahSplitter } from './sah-splitter.js';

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

  const usesKernel = split === 'sah' && !kernelFailure();
  // The kernel checks float32 arrays and fits their boxes by itself, many times faster.
  const isKernelExact = usesKernel && isFloat32(primitives);
  if (primitives.kind !== 'custom' && !isKernelExact) checkMesh(primitives);
  const { links, order } = usesKernel
    ? buildInKernel(sahInputOf(primitives), onPlaced)
    : buildInTypeScript(primitives, split, onPlaced);
  if (primitives.kind === 'custom') order.set(order.map((place) => primitives.ids[place]));

  const data: TreeData = {
    boxes: new Float32Array(links.buffer),
    links,
    preciseBoxes: boxes === 'float64' ? new Float64Array(links.length) : null,
    order,
    origin: [0, 0, 0],
    depth: depthOf(links),
  };
  if (!isKernelExact || data.preciseBoxes) fitBoxes(data, primitives);
  onProgress?.(1);
  return data;
}

function buildInTypeScript(
  primitives: Primitives,
  split: Required<BuildOptions>['split'],
  onPlaced: (count: number) => void,
): Pick<TreeData, 'links' | 'order'> {
  const splitter =
    split === 'sah'
      ? new SahSplitter(sahInputOf(primitives))
      : new MedianSplitter(primitives, split === 'median' ? null : split);
  return { links: buildLinks(splitter, onPlaced), order: splitter.order };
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
}
