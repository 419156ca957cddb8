import { float32Above, float32Below } from '../../geometry/rounding.js';
import {
  AXIS_WORDS,
  CHILDREN,
  COUNT_BITS,
  HIGH_X,
  LINK,
  NODE_WORDS,
} from '../../kernel/node-format.js';
import { originFor } from '../build/fit-boxes.js';
import { leafStart, rootBox, type TreeData } from '../data/tree-data.js';
import type { Nodes } from './nodes.js';

/** A copy in the stored format: float32 boxes, no unused nodes, and parents before their children. */
export function packNodes(nodes: Nodes): TreeData {
  const links = new Uint32Array(nodes.nodeCount * NODE_WORDS);
  const boxes = new Float32Array(links.buffer);
  const order = new Uint32Array(nodes.leafCount);
  const origin = originFor(rootBox(nodes.data));

  // Breadth first, so a node's place in the queue is its new index.
  const queue = [0];
  let place = 0;
  for (let index = 0; index < queue.length; index++) {
    // Used slots are written from the front of the node, and unused ones from its back.
    let front = index * NODE_WORDS;
    let back = front + CHILDREN - 1;
    for (let from = queue[index]; from < queue[index] + CHILDREN; from++) {
      const to = nodes.isUsed(from) ? front++ : back--;
      for (let axis = 0, row = 0; axis < 3; axis++, row += AXIS_WORDS) {
        boxes[to + row] = float32Below(nodes.boxes[from + row] - origin[axis]);
        boxes[to + row + HIGH_X] = float32Above(nodes.boxes[from + row + HIGH_X] - origin[axis]);
      }
      if (nodes.nodeAt(from)) {
        links[to + LINK] = queue.length << COUNT_BITS;
        queue.push(nodes.nodeAt(from));
      } else if (nodes.isUsed(from)) {
        links[to + LINK] = (place << COUNT_BITS) | 1;
        order[place++] = leafStart(nodes.links[from + LINK]);
      }
    }
  }
  return { boxes, links, preciseBoxes: null, order, origin, depth: nodes.data.depth };
}
