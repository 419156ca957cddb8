// The top-down driver of every builder in TypeScript. It makes the same nodes from the same splits as
// `kernel/assembly/build/sah-build.ts` does.

import {
  CHILDREN,
  COUNT_BITS,
  HALVING_DEPTH,
  LINK,
  MAX_LEAF_SIZE,
  NODE_WORDS,
} from '../../kernel/node-format.js';

/** The primitives from `start` to just before `end` in leaf order. */
export interface Part {
  start: number;
  end: number;
  /** Among the children of one node, the part with the greatest weight is split next. */
  weight: number;
}

export interface Splitter {
  /** Positions in the caller's input. Splitting rearranges them into leaf order. */
  readonly order: Uint32Array;
  /** Returns two parts, neither of them empty. With `mustHalve`, they are of equal size. */
  split(part: Part, mustHalve: boolean): [Part, Part];
}

/** Progress is reported after each node over more primitives than this. */
const REPORTED_SIZE = 4096;

/** Returns the nodes with their links. Their boxes are still to be fitted. */
export function buildLinks(splitter: Splitter, onPlaced: (count: number) => void): Uint32Array {
  const childLinks = new Array<number>(CHILDREN).fill(0);
  const buildNode = (node: number, whole: Part, depth: number): void => {
    const parts = divide(splitter, whole, depth >= HALVING_DEPTH);
    // Siblings are stored side by side, so all are numbered before any is built.
    let next = childLinks.length / CHILDREN;
    for (const part of parts) if (!isLeaf(part)) childLinks.push(0, 0, 0, 0);
    parts.forEach((part, child) => {
      childLinks[CHILDREN * node + child] = isLeaf(part)
        ? (part.start << COUNT_BITS) | sizeOf(part)
        : next << COUNT_BITS;
      if (!isLeaf(part)) buildNode(next++, part, depth + 1);
    });
    if (sizeOf(whole) > REPORTED_SIZE) onPlaced(whole.end);
  };
  buildNode(0, { start: 0, end: splitter.order.length, weight: 1 }, 1);

  const links = new Uint32Array((childLinks.length / CHILDREN) * NODE_WORDS);
  childLinks.forEach((link, at) => {
    links[Math.floor(at / CHILDREN) * NODE_WORDS + LINK + (at % CHILDREN)] = link;
  });
  return links;
}

const sizeOf = ({ start, end }: Part): number => end - start;
const isLeaf = (part: Part): boolean => sizeOf(part) <= MAX_LEAF_SIZE;

/** Splits the heaviest part until there are four, or until all are small enough. */
function divide(splitter: Splitter, { start, end }: Part, mustHalve: boolean): Part[] {
  const parts = [{ start, end, weight: 1 }];
  while (parts.length < CHILDREN) {
    let heaviest = -1;
    for (let at = 0; at < parts.length; at++) {
      if (sizeOf(parts[at]) <= MAX_LEAF_SIZE / 2) continue;
      if (heaviest < 0 || !(parts[at].weight <= parts[heaviest].weight)) heaviest = at;
    }
    if (heaviest < 0) break;
    const [low, high] = splitter.split(parts[heaviest], mustHalve);
    for (let at = parts.length - 1; at > heaviest; at--) parts[at + 1] = parts[at];
    parts[heaviest] = low;
    parts[heaviest + 1] = high;
  }
  return parts;
}
