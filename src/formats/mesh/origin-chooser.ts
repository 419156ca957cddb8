import type { Vec3 } from '../../index.js';
import { farOrigin } from './far-origin.js';
import type { PolygonSoup } from './polygon-soup.js';

const SAMPLE_SIZE = 1024;
/**
 * The extent is at most this many median absolute deviations, so that outliers do not inflate it.
 */
const OUTLIER_DEVIATIONS = 256;

/** A part this many extents from the file's origin would lose ten bits, and so gets another. */
const MAX_SHARED_EXTENTS = 1024;

interface Cluster {
  origin: Vec3;
  median: Vec3;
  extent: number;
}

/**
 * Chooses the point that each part's positions are stored relative to. Parts share one if they can,
 * since a vertex of two parts then rounds alike and leaves no crack.
 */
export class OriginChooser {
  private readonly clusters: Cluster[];

  constructor(private readonly soup: PolygonSoup) {
    this.clusters = [this.measureCluster(soup.corners.length, (index) => index)];
  }

  /** `corners` holds indices into the soup's corners. */
  originOf(corners: Uint32Array): Vec3 {
    const own = this.measureCluster(corners.length, (index) => corners[index]);
    const near = this.clusters.find(({ origin, extent }) => {
      const maxDistance = MAX_SHARED_EXTENTS * Math.max(extent, own.extent);
      return origin.every((value, axis) => Math.abs(own.median[axis] - value) <= maxDistance);
    });
    if (!near) this.clusters.push(own);
    return (near ?? own).origin;
  }

  /** Uses the median of a sample, since one outlier would move the centre of the bounding box. */
  private measureCluster(count: number, cornerAt: (index: number) => number): Cluster {
    const { corners, positions } = this.soup;
    const size = Math.min(SAMPLE_SIZE, count);
    const samples = [0, 1, 2].map((axis) => {
      const sample = new Float64Array(size).map((_, index) => {
        const vertex = corners.items[cornerAt(Math.floor((index * count) / size))];
        return positions.items[3 * vertex + axis];
      });
      return sample.filter(Number.isFinite).sort();
    });
    const median = samples.map((axis) => quantile(axis, 0.5)) as Vec3;
    const spans = samples.map((axis) => quantile(axis, 0.95) - quantile(axis, 0.05));
    const deviations = samples.map((values, axis) =>
      quantile(values.map((value) => Math.abs(value - median[axis])).sort(), 0.5),
    );
    const extent = Math.min(
      Math.max(...spans),
      OUTLIER_DEVIATIONS * Math.max(...deviations) || Infinity,
    );
    return { origin: farOrigin(median, extent, this.soup.farRatio), median, extent };
  }
}

function quantile(sorted: Float64Array, fraction: number): number {
  return sorted[Math.round(fraction * (sorted.length - 1))] ?? 0;
}
