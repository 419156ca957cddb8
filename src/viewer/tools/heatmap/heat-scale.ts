import type { HeatMetric, HeatScale } from 'boxwood-bvh/webgl';
import type { ViewCounts } from './counts-by-split.js';

export const METRIC_TITLES: Record<HeatMetric, string> = {
  nodes: 'Nodes visited',
  triangles: 'Triangles tested',
  leafDepth: 'Leaf depth',
};

/** Viridis, by Smith and van der Walt (CC0): its lightness rises evenly. */
const VIRIDIS = [
  '#440154',
  '#472d7b',
  '#3b528b',
  '#2c728e',
  '#21918c',
  '#28ae80',
  '#5ec962',
  '#addc30',
  '#fde725',
];

/** The legend has four intervals, and each is to be a whole number. */
const SCALE_STEP = 4;
/** A few grazing rays do far more work than the rest, and would leave the rest dark. */
const COVERED_SHARE = 0.99;

/**
 * One scale that suits each of these sets of counts. Work is measured from 0, and depth from the
 * shallowest leaf.
 */
export function fitScale(metric: HeatMetric, viewCounts: ViewCounts[]): HeatScale {
  const lists = viewCounts
    .map((counts) => counts[metric].toSorted((a, b) => a - b))
    .filter(({ length }) => length > 0);
  const startsAtZero = metric !== 'leafDepth' || lists.length === 0;
  const min = startsAtZero ? 0 : Math.min(...lists.map(([least]) => least));
  const high = Math.max(min, ...lists.map((list) => list[Math.floor(list.length * COVERED_SHARE)]));
  const steps = Math.max(Math.ceil((high - min) / SCALE_STEP), 1);
  return { metric, min, max: min + steps * SCALE_STEP, colours: VIRIDIS };
}
