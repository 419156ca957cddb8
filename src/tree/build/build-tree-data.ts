import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import { MAX_PRIMITIVES } from '../../kernel/node-format.js';
import { Workshop, type BuiltNodes } from '../../kernel/workshop.js';
import { fitBoxes, originFor } from './fit-boxes.js';
import { diagonalsOf, isFloat32, kernelMeshOf } from '../wasm/kernel-mesh.js';
import { checkMesh, type MeshPrimitives } from '../primitives/mesh-primitives.js';
import { readBox, type Primitives } from '../primitives/primitives.js';
import { SplitBuilder, type SplitFunction } from './split-builder.js';
import { depthOf, type TreeData } from '../data/tree-data.js';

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

  const isKernelExact = split === 'sah' && isFloat32(primitives);
  if (primitives.kind !== 'custom' && !isKernelExact) checkMesh(primitives);
  const { links, order } =
    split === 'sah'
      ? buildBySah(primitives.kind === 'custom' ? diagonalsOf(primitives) : primitives, onPlaced)
      : new SplitBuilder(primitives, split === 'median' ? null : split, onPlaced).build();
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

function buildBySah(mesh: MeshPrimitives, onPlaced: (count: number) => void): BuiltNodes {
  const origin: Vec3 = isFloat32(mesh) ? [0, 0, 0] : originFor(boundsOf(mesh));
  return Workshop.get().build(kernelMeshOf(mesh, origin), onPlaced);
}

function boundsOf(mesh: MeshPrimitives): Box {
  const whole = emptyBox();
  const box = emptyBox();
  for (let id = 0; id < mesh.count; id++) {
    readBox(mesh, id, box);
    growBox(whole, box.min, box.max);
  }
  return whole;
}
