import {
  AXIS_WORDS,
  CHILDREN,
  HIGH_X,
  LINK,
  MAX_DEPTH,
  MAX_LEAF_SIZE,
  NODE_WORDS,
  NO_CHILD,
} from '../../kernel/node-format.js';
import { tightBoxes } from '../build/fit-boxes.js';
import { idAt, type Primitives } from '../primitives/primitives.js';
import {
  depthOf,
  firstSlot,
  forEachChild,
  leafSize,
  leafStart,
  type TreeData,
} from './tree-data.js';

const MAX_FAULTS = 20;

/** Lists a tree's faults. It is safe on any buffers, since each check runs only if the earlier ones pass. */
export function faultsOf(data: TreeData, primitives: Primitives): string[] {
  const faults: string[] = [];
  const report = (fault: string): void => void (faults.length < MAX_FAULTS && faults.push(fault));
  for (const check of [checkSizes, checkLinks, checkOrder, checkBoxes]) {
    if (faults.length === 0) check(data, report, primitives);
  }
  return faults;
}

type Report = (fault: string) => void;

const nameOf = (slot: number): string =>
  `Child ${slot % NODE_WORDS} of node ${Math.floor(slot / NODE_WORDS)}`;

export function checkSizes(data: TreeData, report: Report, { count }: Primitives): void {
  const { links, order, preciseBoxes } = data;
  if (links.length === 0 || links.length % NODE_WORDS !== 0) {
    report(`The nodes take ${links.length} words, not a multiple of ${NODE_WORDS}`);
  }
  if (preciseBoxes && preciseBoxes.length !== links.length) {
    report('The float64 boxes are not as many as the nodes');
  }
  if (order.length !== count) report(`The tree holds ${order.length} primitives, not ${count}`);
  if (!data.origin.every(Number.isFinite)) report('The origin is not finite');
}

function checkLinks({ links, order, depth }: TreeData, report: Report): void {
  const parents = new Uint32Array(links.length / NODE_WORDS);
  const leaves = new Uint32Array(order.length);
  let isSound = true;
  const fault = (text: string): void => {
    isSound = false;
    report(text);
  };
  forEachChild(links, (slot, link) => {
    const end = leafStart(link) + leafSize(link);
    if (leafSize(link) === 0) {
      const node = firstSlot(link) / NODE_WORDS;
      if (firstSlot(link) > slot && node < parents.length) parents[node]++;
      else fault(`${nameOf(slot)} links to node ${node}, which is not a later node`);
    } else if (leafSize(link) > MAX_LEAF_SIZE || end > order.length) {
      fault(`${nameOf(slot)} is a leaf that is too large or runs past the last primitive`);
    } else {
      for (let place = leafStart(link); place < end; place++) leaves[place]++;
    }
  });
  parents.forEach((count, node) => {
    if (node > 0 && count !== 1) fault(`Node ${node} has ${count} parents`);
  });
  leaves.forEach((count, place) => {
    if (count !== 1) fault(`Primitive ${order[place]} is in ${count} leaves`);
  });
  if (isSound && (depthOf(links) !== depth || depth > MAX_DEPTH)) {
    report(`The depth is ${depthOf(links)}; it is given as ${depth}, and may be ${MAX_DEPTH}`);
  }
}

function checkOrder({ order }: TreeData, report: Report, primitives: Primitives): void {
  const held = order.toSorted();
  const wanted = order.map((_, place) => idAt(primitives, place));
  if (primitives.kind === 'custom') wanted.sort();
  const place = held.findIndex((id, at) => id !== wanted[at]);
  if (place < 0) return;
  report(
    held[place] > wanted[place]
      ? `Primitive ${wanted[place]} is in no leaf`
      : `Primitive ${held[place]} is held twice, or does not exist`,
  );
}

function checkBoxes(data: TreeData, report: Report, primitives: Primitives): void {
  const tight = tightBoxes(data, primitives);
  const isRight = (boxes: Float32Array | Float64Array, slot: number): boolean =>
    data.origin.every((origin, axis) => {
      const low = slot + axis * AXIS_WORDS;
      const high = low + HIGH_X;
      if (data.links[slot + LINK] === NO_CHILD) {
        return boxes[low] === Infinity && boxes[high] === -Infinity;
      }
      const holds = boxes[low] <= tight[low] - origin && tight[high] - origin <= boxes[high];
      return holds && Number.isFinite(boxes[high] - boxes[low]);
    });

  for (let node = 0; node < tight.length; node += NODE_WORDS) {
    for (let slot = node; slot < node + CHILDREN; slot++) {
      if (isRight(data.boxes, slot) && (!data.preciseBoxes || isRight(data.preciseBoxes, slot))) {
        continue;
      }
      const isUnused = data.links[slot + LINK] === NO_CHILD;
      report(
        `${nameOf(slot)} ${isUnused ? 'is unused but has a box' : 'has a box that does not hold its primitives'}`,
      );
    }
  }
}
