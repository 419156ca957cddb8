import { boxAround, boxesMeet } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { ExtremeSearch, type Furthest } from '../deviation/extreme-search.js';
import { withinChordError, type Deepest, type DepthLimits } from './depth-search.js';
import type { Solid } from './solid.js';

const FREE_PIECES = 200_000;
const PIECES_PER_TRIANGLE = 16;

/** The point of a surface that lies deepest in a solid. The surface counts as having no thickness. */
export function findDeepestOnSheet(sheet: Solid, solid: Solid, limits: DepthLimits): Deepest {
  const { least, resolution, allowChordError } = limits;
  const outside: Furthest = { distance: Infinity, point: null };
  const inside: Furthest = { distance: least, point: null };
  const budget = FREE_PIECES + PIECES_PER_TRIANGLE * (sheet.tree.size + solid.tree.size);
  const search = new ExtremeSearch(solid.tree, outside, inside, resolution / 2, budget);
  const corners = blankCorners();
  for (let id = 0; id < sheet.tree.size; id++) {
    sheet.tree.source.readCorners(id, corners);
    if (boxesMeet(boxAround(corners), solid.body.bounds)) search.search(corners);
  }
  const { distance, point } = inside;
  const pair = [sheet, solid];
  const isExcused =
    point &&
    allowChordError &&
    withinChordError(
      pair,
      point,
      pair.map((own) => own.nearestFoot(point)),
      resolution,
    );
  return { depth: distance, point: isExcused ? null : point, error: search.error };
}
