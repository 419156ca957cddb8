import type { AnyTree, ProgressOptions } from '../any-tree.js';
import { evenSamples } from '../fields/even-samples.js';
import { resolutionOf } from '../resolution.js';
import { fitPairs, type PointPair } from './fit-pairs.js';
import { Icp } from './icp.js';
import { searchPoses } from './pose-search.js';
import { principalAxesOf } from './principal-axes.js';

export interface AlignOptions extends ProgressOptions {
  /**
   * Three or more places that are marked on both models. They need only be roughly right, and take
   * the place of the search for a first pose.
   */
  pairs?: readonly PointPair[];
}

export interface Alignment {
  /** The rigid motion, in world space, that takes the measured model onto the reference. In columns. */
  matrix: number[];
  /** The root mean square distance from the reference of the samples that fit. */
  rms: number;
  /** The share of the samples that fit. The rest are stray points, a fixture or large deviations. */
  inlierShare: number;
  /** A sample fits if it is within this distance of the reference. */
  inlierDistance: number;
  /** It is 'ambiguous' if a clearly different pose fits as well, as on a symmetric part. */
  fit: 'good' | 'ambiguous' | 'poor';
}

const SAMPLES = 20_000;
const REFINING_SAMPLES = 2000;
/** A fit is poor if less than this share of the scan fits. */
const LEAST_INLIER_SHARE = 0.5;
/**
 * A scan in the wrong unit is a small copy of the part, and half of a small box fits into any corner.
 * So more must fit of a scan that is under this share of the reference's size, unless pairs place it.
 */
const SMALL_SCAN = 0.2;
const LEAST_INLIER_SHARE_IF_SMALL = 0.9;
// These are shares of the size of the smaller model.
const GREATEST_RMS = 0.01;
const PAIRS_CUTOFF = 0.15;
const GREATEST_CUTOFF = 0.06;
const LEAST_CUTOFF = 1e-6;

/**
 * Finds the rotation and shift that bring a scan or a mesh onto its reference. It needs no first
 * guess, moves neither model, and gives the same result at every call.
 *
 * @example
 * const { matrix, fit } = align(design, scan);
 * const result = deviation(design, new SceneTree([{ tree: scan, matrix }]));
 */
export function align(
  reference: AnyTree,
  measured: AnyTree,
  { pairs, onProgress }: AlignOptions = {},
): Alignment {
  const paired = pairs && fitPairs(pairs);
  const [surface, scan] = [reference, measured].map((tree) => evenSamples(tree, SAMPLES).points);
  const [surfaceSize, scanSize] = [surface, scan].map((points) => principalAxesOf(points).size);
  const size = Math.min(surfaceSize, scanSize);
  if (!(size > 0)) throw new RangeError('A model that is a single point cannot be aligned');
  const leastCutoff = Math.max(
    resolutionOf(reference),
    resolutionOf(measured),
    LEAST_CUTOFF * size,
  );
  const icp = new Icp(reference, size, leastCutoff);

  const some = scan.subarray(0, 3 * REFINING_SAMPLES);
  const fits = paired
    ? [icp.refine({ pose: paired, cutoff: PAIRS_CUTOFF * size }, some, 40)]
    : searchPoses(icp, surface, scan, (fraction) => onProgress?.(0.9 * fraction));
  const start = { ...fits[0], cutoff: Math.min(fits[0].cutoff, GREATEST_CUTOFF * size) };
  const { pose, cutoff } = icp.refine(icp.refine(start, some, 30), scan, 6);

  const distances = icp.distances(pose, scan, cutoff);
  const inliers = distances.filter(Number.isFinite);
  const squares = inliers.reduce((sum, distance) => sum + distance ** 2, 0);
  // With no sample in reach, the cutoff is all that is known of the residual.
  const rms = inliers.length > 0 ? Math.sqrt(squares / inliers.length) : cutoff;
  const inlierShare = inliers.length / distances.length;
  const isSmall = !paired && scanSize < SMALL_SCAN * surfaceSize;
  const leastShare = isSmall ? LEAST_INLIER_SHARE_IF_SMALL : LEAST_INLIER_SHARE;
  const isPoor = inlierShare < leastShare || rms > GREATEST_RMS * size;
  onProgress?.(1);
  return {
    matrix: Array.from(pose),
    rms,
    inlierShare,
    inlierDistance: cutoff,
    fit: isPoor ? 'poor' : fits.length > 1 ? 'ambiguous' : 'good',
  };
}
