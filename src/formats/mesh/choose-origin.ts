import type { Vec3 } from '../../index.js';
import type { PolygonSoup } from './polygon-soup.js';

const SAMPLE_SIZE = 1024;
/** Nearer to zero than this many times its own extent, data loses at most four bits in float32. */
const FAR = 16;
/** What lies beyond this many times the median distance from the middle is no part of the extent. */
const STRAY = 256;

/**
 * A point to store positions relative to: along each axis, zero, or the median if most of the data
 * is far from zero. The median is not drawn away by a stray object, as the centre of the box is.
 */
export function chooseOrigin(soup: PolygonSoup): Vec3 {
  const samples = [0, 1, 2].map((axis) => sortedSample(soup, axis));
  const medians = samples.map((axis) => quantile(axis, 0.5));
  const spans = samples.map((axis) => quantile(axis, 0.95) - quantile(axis, 0.05));
  const deviations = samples.map((values, axis) =>
    quantile(values.map((value) => Math.abs(value - medians[axis])).sort(), 0.5),
  );
  const extent = Math.min(Math.max(...spans), STRAY * Math.max(...deviations) || Infinity);
  return medians.map((median) => (Math.abs(median) > FAR * extent ? median : 0)) as Vec3;
}

function sortedSample({ corners, positions }: PolygonSoup, axis: number): Float64Array {
  const size = Math.min(SAMPLE_SIZE, corners.length);
  const sample = Float64Array.from({ length: size }, (_, place) => {
    const vertex = corners.items[Math.floor((place * corners.length) / size)];
    return positions.items[3 * vertex + axis];
  });
  return sample.filter(Number.isFinite).sort();
}

function quantile(sorted: Float64Array, fraction: number): number {
  return sorted[Math.round(fraction * (sorted.length - 1))] ?? 0;
}
