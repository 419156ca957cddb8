import type { AnyTree } from '../analysis/any-tree.js';
import { ray } from '../geometry/queries.js';
import { roundLength } from './drawing/scale-bar.js';
import { quantile } from './grid/cell-size.js';
import type { Projection } from './projection.js';
import { longestSide, type Vec2 } from './rect.js';

const SAMPLES = 400;
/** Steps of the R2 sequence (Roberts, 2018), which spreads evenly and follows no grid. */
const STEPS = [0.7548776662, 0.569840291];
/** A floor lies under this share of the model, at least. */
const FLOOR_SHARE = 0.3;
/** Heights are one level if they agree to this share of the model's width. */
const LEVEL = 1e-4;
/** The least headroom above a floor, as a fraction of the model's width. */
const MIN_HEADROOM = 0.02;
/**
 * The cut's height as a fraction of the headroom: 1 m in a 2.5 m room, above sills and below
 * lintels.
 */
const CUT_FRACTION = 0.4;

/**
 * Where to cut a model for a floor plan, whatever its unit: part of the way from its lowest large
 * floor to what is above that. Null for a model without a level floor, such as terrain.
 */
export function waistHeight(tree: AnyTree, projection: Projection): number | null {
  const bounds = tree.bounds();
  if (!bounds) return null;
  const rect = projection.rectOf(bounds);
  const width = longestSide(rect);
  const [, top] = projection.heightsOf(bounds);
  const away = projection.toWorld([0, 0], -1);
  const floors = new Map<number, { height: number; headrooms: number[] }>();
  let covered = 0;

  for (let sample = 1; sample <= SAMPLES; sample++) {
    const [across, along] = STEPS.map((step) => (sample * step) % 1);
    const place: Vec2 = [
      rect.minX + across * (rect.maxX - rect.minX),
      rect.minY + along * (rect.maxY - rect.minY),
    ];
    const viewRay = ray(projection.toWorld(place, top), away);
    const hits = tree.allHits(viewRay);
    const facing = new Set(tree.allHits(viewRay, { side: 'front' }).map(({ id }) => id));
    if (hits.length > 0) covered++;
    hits.forEach(({ id, distance }, at) => {
      const headroom = distance - (hits[at - 1]?.distance ?? 0);
      if (!facing.has(id) || headroom <= MIN_HEADROOM * width) return;
      const level = Math.round(distance / (LEVEL * width));
      if (!floors.has(level)) floors.set(level, { height: top - distance, headrooms: [] });
      floors.get(level)!.headrooms.push(headroom);
    });
  }

  const [lowest] = [...floors.values()]
    .filter(({ headrooms }) => headrooms.length >= FLOOR_SHARE * covered)
    .sort((a, b) => a.height - b.height);
  if (!lowest) return null;
  const headroom = quantile(lowest.headrooms, 0.5);
  const step = roundLength(headroom / 20);
  return Number(
    (Math.round((lowest.height + CUT_FRACTION * headroom) / step) * step).toPrecision(15),
  );
}
