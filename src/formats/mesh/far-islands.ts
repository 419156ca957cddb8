import { advance, reach, subtract, type Vec3 } from '../../geometry/vector.js';
import { findIslands, type Island } from './find-islands.js';
import { originNear } from './origin-chooser.js';
import type { PolygonSoup, Run } from './polygon-soup.js';

/** Rounding may move a vertex by this share of its island's size, and of its elements' spacing. */
const SHARE_OF_SIZE = 2 ** -16;
const SHARE_OF_SPACING = 2 ** -10;

/** Some elements, and the point that their positions are stored relative to. */
export interface Placed {
  runs: Run[];
  origin: Vec3;
}

/**
 * Cuts each part into pieces, so that an island which float32 would spoil at its distance from
 * the part's origin has one of its own. The rest comes first. Null for a part with no such island.
 */
export function separateFarIslands(soup: PolygonSoup, parts: Placed[]): (Placed[] | null)[] {
  const islandOf = findIslands(soup);
  if (!islandOf) return parts.map(() => null);
  const origins = new Map<Island | undefined, Vec3>();
  for (const island of spoiltIslands(soup, parts, islandOf)) {
    const { min, max } = island.box;
    origins.set(island, originNear(advance(min, subtract(max, min), 0.5), sizeOf(island)));
  }
  return parts.map((part) => {
    const pieces = cutUp(part, (element) => origins.get(islandOf[element]) ?? part.origin);
    return pieces.some(({ origin }) => origin !== part.origin) ? pieces : null;
  });
}

const sizeOf = ({ box }: Island): number => reach(subtract(box.max, box.min));

function toleranceOf(island: Island): number {
  return sizeOf(island) * Math.min(SHARE_OF_SIZE, SHARE_OF_SPACING / Math.sqrt(island.elements));
}

function spoiltIslands(
  soup: PolygonSoup,
  parts: Placed[],
  islandOf: (Island | undefined)[],
): Set<Island> {
  // A lone point has no size, so it goes by that of the bulk of the file.
  const bulk = islandOf.find((island) => island && 2 * island.elements > islandOf.length);
  const usual = (bulk && SHARE_OF_SIZE * sizeOf(bulk)) || Infinity;
  const spoilt = new Set<Island>();
  for (const { runs, origin } of parts) {
    for (const { start, end } of runs) {
      for (let element = start; element < end; element++) {
        const island = islandOf[element];
        if (!island || spoilt.has(island)) continue;
        if (roundingOf(soup, element, origin) > (toleranceOf(island) || usual)) spoilt.add(island);
      }
    }
  }
  return spoilt;
}

/** The most that float32 changes a coordinate of an element. */
function roundingOf(soup: PolygonSoup, element: number, origin: Vec3): number {
  let most = 0;
  for (const vertex of soup.soundVerticesOf(element)) {
    for (let axis = 0; axis < 3; axis++) {
      const offset = soup.positions.items[3 * vertex + axis] - origin[axis];
      most = Math.max(most, Math.abs(Math.fround(offset) - offset));
    }
  }
  return most;
}

function cutUp(part: Placed, originOf: (element: number) => Vec3): Placed[] {
  const pieces = new Map<Vec3, Placed>([[part.origin, { runs: [], origin: part.origin }]]);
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
