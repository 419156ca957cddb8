import { RECORD_BYTES, RECORD_WORDS } from './box-record.js';
import { align, instantiateKernel, reserve } from './instance.js';
import { NODE_BYTES, NODE_WORDS } from './node-format.js';

export interface BuiltNodes {
  /** Boxes and links, as integers so that no bit changes. */
  links: Uint32Array;
  /** The ids of the records, in leaf order. */
  order: Uint32Array;
}

/** A kernel that only builds. WebAssembly memory never shrinks, so its scratch is kept apart. */
class Workshop {
  onPlaced: ((count: number) => void) | undefined;
  readonly kernel = instantiateKernel({ reportPlaced: (count) => this.onPlaced?.(count) });
}

/** Weak, so that one build after another reuses the scratch and an idle program gives it back. */
let idleWorkshop: WeakRef<Workshop> | undefined;

/** Builds by the surface-area heuristic over `count` box records, which `writeRecords` fills in. */
export function buildBySah(
  count: number,
  writeRecords: (records: Float32Array) => void,
  onPlaced?: (count: number) => void,
): BuiltNodes {
  const workshop = idleWorkshop?.deref() ?? new Workshop();
  // The callbacks may start a build of their own.
  idleWorkshop = undefined;

  const { kernel } = workshop;
  const records = align(kernel.heapStart());
  const nodes = align(records + count * RECORD_BYTES);
  // A node with a node below it has three more children, so there is at most one for every three.
  if (!reserve(kernel, nodes + (count / 3 + 1) * NODE_BYTES)) {
    throw new RangeError(`There is not enough memory to build a tree of ${count} primitives`);
  }
  const { buffer } = kernel.memory;
  writeRecords(new Float32Array(buffer, records, count * RECORD_WORDS));
  workshop.onPlaced = onPlaced;
  const nodeCount = kernel.buildNodes(records, count, nodes);
  workshop.onPlaced = undefined;

  idleWorkshop = new WeakRef(workshop);
  return {
    links: new Uint32Array(buffer, nodes, nodeCount * NODE_WORDS).slice(),
    order: new Uint32Array(buffer, records, count).slice(),
  };
}
