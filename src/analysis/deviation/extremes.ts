import { blankCorners } from '../../geometry/corners.js';
import { distanceBetween, type Vec3 } from '../../geometry/vector.js';
import { closestPair } from '../../tree/search/closest-pair.js';
import { longestEdgeOf, readFace } from '../../tree/surface/welded-mesh.js';
import { partsOf, type AnyTree } from '../any-tree.js';
import { resolutionOf } from '../resolution.js';
import { surfaceOf } from '../surface-of.js';
import { ExtremeSearch, type Furthest } from './extreme-search.js';
import { forEachLineOrPoint } from './line-and-point-samples.js';

export interface Extremes {
  /** Points between the samples that are more extreme than any sample. */
  between: { point: Vec3; value: number }[];
  /** No value is further out than the samples and these by more than this. */
  error: number;
}

/**
 * After this many pieces, and a number more for each primitive, the error is allowed to grow.
 * Ordinary models never reach this, but it guarantees that the search ends.
 */
const FREE_PIECES = 2_000_000;
const PIECES_PER_PRIMITIVE = 16;

/**
 * Finds the true extremes of the distance from one tree to another.
 *
 * @param values The distances at some samples of `from`. Those of its surface's vertices come first.
 * @param isSigned Whether the values have signs. Otherwise only the greatest is looked for.
 */
export function findExtremes(
  from: AnyTree,
  target: AnyTree,
  values: Float64Array,
  isSigned: boolean,
): Extremes {
  const least = values.reduce((a, b) => Math.min(a, b));
  const greatest = values.reduce((a, b) => Math.max(a, b));
  const inFront: Furthest = { distance: Math.max(greatest, 0), point: null };
  const hasSides = isSigned && surfaceOf(target).ids.length > 0;
  const behind: Furthest = hasSides ? { distance: Math.max(-least, 0), point: null } : inFront;
  const error = Math.max(resolutionOf(from), resolutionOf(target)) / 2;
  const budget = FREE_PIECES + PIECES_PER_PRIMITIVE * (from.size + target.size);
  const search = new ExtremeSearch(target, inFront, behind, error, budget);
  const between: Extremes['between'] = [];

  // If all samples are on one side, the extreme towards the other is where the two come nearest.
  const isCloud = partsOf(from).every(({ tree }) => tree.primitives.kind === 'points');
  if (isSigned && !isCloud && (least > error || greatest < -error)) {
    const sign = Math.sign(least);
    const maxDistance = Math.min(Math.abs(least), Math.abs(greatest)) - error;
    const nearest = closestPair(from, target, { maxDistance });
    if (nearest) between.push({ point: nearest.points[0], value: sign * nearest.distance });
  }

  searchAll(from, search, values);
  if (inFront.point) between.push({ point: inFront.point, value: inFront.distance });
  if (hasSides && behind.point) between.push({ point: behind.point, value: -behind.distance });
  return { between, error: search.error };
}

function searchAll(from: AnyTree, search: ExtremeSearch, values: Float64Array): void {
  const { positions, storedFaces: faces } = surfaceOf(from);
  const mesh = { positions, faces };
  const corners = blankCorners();
  for (let face = 0; 3 * face < faces.length; face++) {
    // Distance is 1-Lipschitz, and every point of the triangle is within `reach` of one of its
    // corners.
    const reach = longestEdgeOf(readFace(mesh, face, corners)) / Math.sqrt(3);
    const a = values[faces[3 * face]];
    const b = values[faces[3 * face + 1]];
    const c = values[faces[3 * face + 2]];
    const isBounded =
      Math.max(a, b, c) + reach <= search.inFront.distance &&
      Math.min(a, b, c) - reach >= -search.behind.distance;
    if (!isBounded) search.search(corners);
  }
  forEachLineOrPoint(from, (start, end) => {
    if (distanceBetween(start, end) > 0) search.search([start, end]);
  });
}
