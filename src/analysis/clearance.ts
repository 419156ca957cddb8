import { emptyBox, gapTo, type Box } from '../geometry/box.js';
import { transformBox } from '../geometry/matrix.js';
import type { Vec3 } from '../geometry/vector.js';
import type { Instance } from '../tree/scene-tree.js';
import { rootBox } from '../tree/tree-data.js';
import { closestPair, type ClosestPair } from '../tree/two-trees.js';
import { partsOf, type AnyTree } from './any-tree.js';
import { facesOfShells, shellTree } from './surface/shell-tree.js';
import { surfaceOf } from './surface/surface.js';
import { faceOfId } from './surface/world-mesh.js';

/** The least distance between two surfaces, and a point on each that shows it. */
export interface Clearance extends ClosestPair {
  /** `'contact'` is for surfaces that touch or cross. A part in a cavity is `'apart'`. */
  relation: 'apart' | 'contact' | 'first-inside' | 'second-inside';
}

/**
 * How near two parts come. Null if either is empty.
 *
 * @example
 * const { distance, points, relation } = clearance(piston, cylinder)!;
 */
export function clearance(first: AnyTree, second: AnyTree): Clearance | null {
  const nearest = nearestPair(partsOf(first), partsOf(second));
  if (!nearest) return null;
  if (nearest.distance === 0) return { ...nearest, relation: 'contact' };
  if (liesIn(first, nearest.points[0], second)) return { ...nearest, relation: 'first-inside' };
  const isSecondInside = liesIn(second, nearest.points[1], first);
  return { ...nearest, relation: isSecondInside ? 'second-inside' : 'apart' };
}

/**
 * How near two bodies of one mesh come, as in an STL file of an assembly. Each is the shell that a
 * triangle lies on. Null unless the ids are those of triangles of two different shells.
 *
 * @example
 * const gap = shellClearance(tree, [firstHit.id, secondHit.id]);
 */
export function shellClearance(tree: AnyTree, ids: [number, number]): Clearance | null {
  const surface = surfaceOf(tree);
  const all = facesOfShells(surface);
  const faces = ids.map((id) => all[surface.shellOf[faceOfId(surface, id)]]);
  if (!faces[0] || !faces[1] || faces[0] === faces[1]) return null;
  const trees = faces.map((own) => shellTree(surface, surface, own));
  const found = clearance(trees[0], trees[1])!;
  for (const own of trees) own.dispose();
  const [first, second] = found.ids.map((id, side) => surface.ids[faces[side][id]]);
  return { ...found, ids: [first, second] };
}

const boxOf = ({ tree, matrix }: Instance): Box =>
  transformBox(matrix, rootBox(tree.data), emptyBox());

function nearestPair(firsts: Instance[], seconds: Instance[]): ClosestPair | null {
  const secondBoxes = seconds.map(boxOf);
  let best: ClosestPair | null = null;
  for (const first of firsts) {
    const { min, max } = boxOf(first);
    const turns = seconds
      .map((second, at) => ({ second, gap: gapTo(secondBoxes[at], min, max) }))
      .sort((a, b) => a.gap - b.gap);
    for (const { second, gap } of turns) {
      const maxDistance: number = best?.distance ?? Infinity;
      if (gap >= maxDistance) break;
      const pair = closestPair(first, second, { maxDistance });
      if (!pair || pair.distance >= maxDistance) continue;
      best = { ...pair, ids: [first.firstId + pair.ids[0], second.firstId + pair.ids[1]] };
    }
  }
  return best;
}

/** The surfaces do not meet, so one point speaks for all that hangs together with it. */
function liesIn(inner: AnyTree, witness: Vec3, outer: AnyTree): boolean {
  const points = [witness, ...partsOf(inner).map(({ firstId }) => inner.corners(firstId)[0])];
  return points.some((point) => outer.contains(point));
}
