import { advance, maxNorm, subtract, type Vec3 } from '../../geometry/vector.js';
import { farOrigin } from './far-origin.js';
import { findIslands, type Island } from './find-islands.js';
import type { PolygonSoup, Run } from './polygon-soup.js';

/**
 * Rounding may move a vertex by this fraction of its island's size, and of its elements' spacing.
 */
const FRACTION_OF_SIZE = 2 ** -16;
const FRACTION_OF_SPACING = 2 ** -10;

/** Some elements, and the point that their positions are stored relative to. */
export interface Piece {
  runs: Run[];
  origin: Vec3;
}

/**
 * Splits off each island that is too far from its part's origin for float32, and gives it an origin
 * of its own. Returns the pieces of each part, with the remainder first, or null for a part that
 * stays whole.
 */
export function separateFarIslands(soup: PolygonSoup, parts: Piece[]): (Piece[] | null)[] {
  const islandOf = findIslands(soup);
  if (!islandOf) return parts.map(() => null);
  const origins = new Map<Island | undefined, Vec3>();
  for (const island of impreciseIslands(soup, parts, islandOf)) {
    const { min, max } = island.box;
    origins.set(island, farOrigin(advance(min, subtract(max, min), 0.5), sizeOf(island)));
  }
  return parts.map((part) => {
    const pieces = splitByOrigin(part, (element) => origins.get(islandOf[element]) ?? part.origin);
    return pieces.some(({ origin }) => origin !== part.origin) ? pieces : null;
  });
}

const sizeOf = ({ box }: Island): number => maxNorm(subtract(box.max, box.min));

function toleranceOf(island: Island): number {
  const fraction = Math.min(FRACTION_OF_SIZE, FRACTION_OF_SPACING / Math.sqrt(island.elements));
  return sizeOf(island) * fraction;
}

function impreciseIslands(
  soup: PolygonSoup,
  parts: Piece[],
  islandOf: (Island | undefined)[],
): Set<Island> {
  // A lone point has no size, so its tolerance comes from the island that holds most of the file.
  const bulk = islandOf.find((island) => island && 2 * island.elements > islandOf.length);
  const pointTolerance = (bulk && FRACTION_OF_SIZE * sizeOf(bulk)) || Infinity;
  const imprecise = new Set<Island>();
  for (const { runs, origin } of parts) {
    for (const { start, end } of runs) {
      for (let element = start; element < end; element++) {
        const island = islandOf[element];
        if (!island || imprecise.has(island)) continue;
        const tolerance = toleranceOf(island) || pointTolerance;
        if (roundingErrorOf(soup, element, origin) > tolerance) imprecise.add(island);
      }
    }
  }
  return imprecise;
}

/** The most that float32 changes a coordinate of an element. */
function roundingErrorOf(soup: PolygonSoup, element: number, origin: Vec3): number {
  let most = 0;
  for (const vertex of soup.finiteVerticesOf(element)) {
    for (let axis = 0; axis < 3; axis++) {
      const offset = soup.positions.items[3 * vertex + axis] - origin[axis];
      most = Math.max(most, Math.abs(Math.fround(offset) - offset));
    }
  }
  return most;
}

function splitByOrigin(part: Piece, originOf: (element: number) => Vec3): Piece[] {
  const pieces = new Map<Vec3, Piece>([[part.origin, { runs: [], origin: part.origin }]]);
  for (const run of part.runs) {
    for (let start = run.start, end = start; start < run.end; start = end) {
      const origin = originOf(start);
      while (end < run.end && originOf(end) === origin) end++;
      if (!pieces.has(origin)) pieces.set(origin, { runs: [], origin });
      const firstFace = run.firstFace + start - run.start;
      pieces.get(origin)!.runs.push({ ...run, start, end, firstFace });
    }
  }
  return [...pieces.values()].filter(({ runs }) => runs.length > 0);
}
