import type { Vec3 } from '../../index.js';
import type { PolygonSoup } from './polygon-soup.js';

const SAMPLE_SIZE = 1024;
/** Nearer to zero than this many times its own extent, data loses at most four bits in float32. */
const FAR = 16;
/** What lies beyond this many times the median distance from the middle is no part of the extent. */
const STRAY = 256;

/** A part this many extents from the file's origin would lose ten bits, and so gets another. */
const APART = 1024;

interface Cluster {
  origin: Vec3;
  middle: Vec3;
  extent: number;
}

/**
 * Chooses the point that each part's positions are stored relative to. Parts share one if they can,
 * since a vertex of two parts then rounds alike and leaves no crack.
 */
export class OriginChooser {
  private readonly clusters: Cluster[];

  constructor(private readonly soup: PolygonSoup) {
    this.clusters = [this.survey(soup.corners.length, (place) => place)];
  }

  /** `corners` are places in the soup's corners. */
  originOf(corners: Uint32Array): Vec3 {
    const own = this.survey(corners.length, (place) => corners[place]);
    const near = this.clusters.find(({ origin, extent }) => {
      const reach = APART * Math.max(extent, own.extent);
      return origin.every((value, axis) => Math.abs(own.middle[axis] - value) <= reach);
    });
    if (!near) this.clusters.push(own);
    return (near ?? own).origin;
  }

  /** The median is not drawn away by a stray vertex, as the centre of the box is. */
  private survey(count: number, cornerAt: (place: number) => number): Cluster {
    const { corners, positions } = this.soup;
    const size = Math.min(SAMPLE_SIZE, count);
    const samples = [0, 1, 2].map((axis) => {
      const sample = new Float64Array(size).map((_, place) => {
        const vertex = corners.items[cornerAt(Math.floor((place * count) / size))];
        return positions.items[3 * vertex + axis];
      });
      return sample.filter(Number.isFinite).sort();
    });
    const middle = samples.map((axis) => quantile(axis, 0.5)) as Vec3;
    const spans = samples.map((axis) => quantile(axis, 0.95) - quantile(axis, 0.05));
    const deviations = samples.map((values, axis) =>
      quantile(values.map((value) => Math.abs(value - middle[axis])).sort(), 0.5),
    );
    const extent = Math.min(Math.max(...spans), STRAY * Math.max(...deviations) || Infinity);
    return { origin: originNear(middle, extent), middle, extent };
  }
}

/** Along each axis zero, or the middle of data that is far from zero. */
export function originNear(middle: Vec3, extent: number): Vec3 {
  return middle.map((value) => (Math.abs(value) > FAR * extent ? value : 0)) as Vec3;
}

function quantile(sorted: Float64Array, fraction: number): number {
  return sorted[Math.round(fraction * (sorted.length - 1))] ?? 0;
}
