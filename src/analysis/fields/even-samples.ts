import { blankCorners } from '../../geometry/corners.js';
import { blankVector, distanceBetween, unitOf, type Vec3 } from '../../geometry/vector.js';
import type { Instance } from '../../tree/scene-tree.js';
import { areaNormal } from '../../tree/surface/welded-mesh.js';
import { partsOf, type AnyTree } from '../any-tree.js';

// Multiples of these fill an interval and a square evenly, however many are taken.
const GOLDEN = 0.6180339887498949;
const SQUARE_STEPS = [0.7548776662466927, 0.5698402909980532];

export interface EvenSamples {
  /** Three numbers for each. Any leading part of them is spread evenly too. */
  points: Float64Array;
  /** The primitive that each lies on. */
  ids: Uint32Array;
}

/**
 * Points that each stand for the same area of a model. A model without triangles is sampled by
 * length, and a cloud by taking each point at most once. The result is the same at every call.
 */
export function evenSamples(tree: AnyTree, count: number): EvenSamples {
  const all = partsOf(tree);
  if (all.length === 0) throw new RangeError('There is nothing to compare: it is empty');
  const cornerCount = all.reduce((most, part) => Math.max(most, part.tree.source.cornerCount()), 1);
  const candidates = idsOf(all.filter((part) => part.tree.source.cornerCount() === cornerCount));
  const chosen =
    (cornerCount > 1 && chooseBySize(tree, candidates, cornerCount, count)) ||
    chooseDistinct(candidates, count);

  const corners = blankCorners();
  const points = new Float64Array(3 * chosen.length);
  chosen.forEach((id, at) => {
    const [a, b, c] = tree.source.readCorners(id, corners);
    let u = (0.5 + at * SQUARE_STEPS[0]) % 1;
    let v = cornerCount === 3 ? (0.5 + at * SQUARE_STEPS[1]) % 1 : 0;
    if (u + v > 1) [u, v] = [1 - u, 1 - v];
    for (let axis = 0; axis < 3; axis++) {
      points[3 * at + axis] = a[axis] + u * (b[axis] - a[axis]) + v * (c[axis] - a[axis]);
    }
  });
  return { points, ids: chosen };
}

/** The unit normal of a triangle as it is wound, or null if the primitive has no area. */
export function normalAt(tree: AnyTree, id: number): Vec3 | null {
  const normal = blankVector();
  const area = areaNormal(tree.source.readCorners(id, blankCorners()), normal);
  return area > 0 ? unitOf(normal) : null;
}

function idsOf(parts: Instance[]): Uint32Array {
  const ids = new Uint32Array(parts.reduce((sum, part) => sum + part.tree.size, 0));
  let filled = 0;
  for (const { tree, firstId } of parts) {
    for (let id = firstId, end = firstId + tree.size; id < end; id++) ids[filled++] = id;
  }
  return ids;
}

/** Returns null if no primitive has any size. */
function chooseBySize(
  tree: AnyTree,
  ids: Uint32Array,
  cornerCount: number,
  count: number,
): Uint32Array | null {
  const [corners, normal] = [blankCorners(), blankVector()];
  const sums = new Float64Array(ids.length);
  let total = 0;
  for (let at = 0; at < ids.length; at++) {
    tree.source.readCorners(ids[at], corners);
    total +=
      cornerCount === 3 ? areaNormal(corners, normal) : distanceBetween(corners[0], corners[1]);
    sums[at] = total;
  }
  if (total === 0) return null;
  return new Uint32Array(count).map((_, at) => {
    const target = total * ((0.5 + at * GOLDEN) % 1);
    let [low, high] = [0, ids.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (sums[middle] > target) high = middle;
      else low = middle + 1;
    }
    return ids[low];
  });
}

/** A stride that shares no factor with the length comes to every entry once. */
function chooseDistinct(ids: Uint32Array, count: number): Uint32Array {
  const commonFactor = (a: number, b: number): number => (b === 0 ? a : commonFactor(b, a % b));
  let stride = Math.round(GOLDEN * ids.length);
  while (commonFactor(stride, ids.length) > 1) stride++;
  return new Uint32Array(Math.min(count, ids.length)).map(
    (_, at) => ids[(at * stride) % ids.length],
  );
}
