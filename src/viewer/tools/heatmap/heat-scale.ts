import type { HeatMetric, HeatScale } from 'boxwood-bvh/webgl';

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

/** A scale that suits these counts. Work is measured from 0, and depth from the shallowest leaf. */
export function fitScale(metric: HeatMetric, counts: number[]): HeatScale {
  const sorted = counts.toSorted((a, b) => a - b);
  const min = metric === 'leafDepth' ? (sorted[0] ?? 0) : 0;
  const high = sorted[Math.floor(sorted.length * COVERED_SHARE)] ?? min;
  const steps = Math.max(Math.ceil((high - min) / SCALE_STEP), 1);
  return { metric, min, max: min + steps * SCALE_STEP, colours: VIRIDIS };
}
