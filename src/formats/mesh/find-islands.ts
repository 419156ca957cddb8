import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, dominantAxis, subtract } from '../../geometry/vector.js';
import type { PolygonSoup } from './polygon-soup.js';

/** Elements that lie together, with empty space all around. */
export interface Island {
  box: Box;
  elements: number;
}

/** The file's box is cut into this many slabs along its longest side. An empty one is a gap. */
const SLABS = 64;
const SAMPLE_SIZE = 4096;

/**
 * The island of each element, or null unless most of the file's box is empty. No element crosses a
 * gap, so islands share no vertex. An element without a finite corner has no island.
 */
export function findIslands(soup: PolygonSoup): (Island | undefined)[] | null {
  const whole = emptyBox();
  const point = blankVector();
  for (let vertex = 0; vertex < soup.vertexCount; vertex++) {
    if (soup.isFinite(vertex)) growBox(whole, vectorAt(soup.positions.items, vertex, point));
  }
  const sides = subtract(whole.max, whole.min);
  const longest = dominantAxis(sides);
  if (!(sides[longest] > 0)) return null;
  const scale = (SLABS - 1) / sides[longest];
  const slabOf = (value: number, axis: number): number => ((value - whole.min[axis]) * scale) | 0;
  const isFull = (step: number): boolean =>
    countGaps(soup, longest, slabOf, step)[SLABS - 1] < SLABS / 2;
  // A sample of the elements settles this for nearly every file.
  if (isFull(Math.ceil(soup.elementCount / SAMPLE_SIZE)) || isFull(1)) return null;

  // An island is known by how many empty slabs come before it along each axis.
  const before = [0, 1, 2].map((axis) => countGaps(soup, axis, slabOf, 1));
  const islands = new Map<number, Island>();
  return Array.from({ length: soup.elementCount }, (_, element) => {
    const { min, max } = boxOf(soup, element);
    if (min[0] > max[0]) return undefined;
    const key = min.reduce((sum, low, axis) => sum * SLABS + before[axis][slabOf(low, axis)], 0);
    if (!islands.has(key)) islands.set(key, { box: emptyBox(), elements: 0 });
    const island = islands.get(key)!;
    growBox(island.box, min, max);
    island.elements++;
    return island;
  });
}

/** For each slab along an axis, how many up to it are empty. It looks at one element in `step`. */
function countGaps(
  soup: PolygonSoup,
  axis: number,
  slabOf: (value: number, axis: number) => number,
  step: number,
): Uint8Array {
  const starts = soup.starts.items;
  const corners = soup.corners.items;
  const positions = soup.positions.items;
  const isFilled = new Uint8Array(SLABS);
  for (let element = 0; element < soup.elementCount; element += step) {
    let first = SLABS;
    let last = -1;
    for (let corner = starts[element]; corner < starts[element + 1]; corner++) {
      if (!soup.isFinite(corners[corner])) continue;
      const slab = slabOf(positions[3 * corners[corner] + axis], axis);
      first = Math.min(first, slab);
      last = Math.max(last, slab);
    }
    for (let slab = first; slab <= last; slab++) isFilled[slab] = 1;
  }
  let gaps = 0;
  return isFilled.map((filled) => (gaps += 1 - filled));
}

function boxOf(soup: PolygonSoup, element: number): Box {
  const box = emptyBox();
  for (const vertex of soup.finiteVerticesOf(element)) {
    growBox(box, vectorAt(soup.positions.items, vertex));
  }
  return box;
}
