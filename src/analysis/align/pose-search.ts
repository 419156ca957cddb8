// Many first guesses are refined on a few points each, and ever fewer on ever more points. Lengths
// here are shares of the models' size.

import type { Fit, Icp } from './icp.js';
import { orientedPoints, stepFor } from './oriented-points.js';
import { votedPoses } from './pair-voting.js';
import { compose, identityPose, movePoints, poseDistance, type Pose } from './pose.js';
import { posesAlong, principalAxesOf } from './principal-axes.js';

const REFERENCE_CELLS = 500;
const MOST_ORIENTED_POINTS = 3000;
/** With fewer oriented points than this, the scan's own points are used in their place. */
const LEAST_ORIENTED_POINTS = 50;
const VOTED_GUESSES = 30;
/** The first cutoff for a guess that is near if it is right, and for one that may be far. */
const [NEAR, FAR] = [0.1, 0.3];
/** Poses that put the scan within this of each other are the same. */
const SAME_POSE = 0.03;
/** Fits are ranked by their distances, of which none counts for more than this. */
const RANKING_CUTOFF = 0.03;
/** Differences below this do not tell poses apart. A symmetric part's facets differ by as much. */
const FINEST_FEATURE = 0.002;
/** A pose is as good as the best unless more than this share of the points says otherwise. */
const LEAST_EVIDENCE = 0.001;
const FINAL_POINTS = 3000;

const leading = (points: Float64Array, count: number): Float64Array =>
  points.subarray(0, 3 * count);

/**
 * The best fit of the scan and any others that are as good, the one that moves the scan least
 * first. Both sets of points are even samples.
 */
export function searchPoses(
  icp: Icp,
  reference: Float64Array,
  scan: Float64Array,
  onProgress: (fraction: number) => void,
): Fit[] {
  const referenceAxes = principalAxesOf(reference);
  const step = stepFor(reference, referenceAxes.size, REFERENCE_CELLS);
  const oriented = orientedPoints(scan, step, MOST_ORIENTED_POINTS);
  const thinned =
    oriented.length < LEAST_ORIENTED_POINTS
      ? scan
      : Float64Array.from(oriented.flatMap(({ point }) => point));
  const landmarks = leading(thinned, 32);
  const guess =
    (cutoff: number) =>
    (pose: Pose): Fit => ({ pose, cutoff: cutoff * icp.size });

  const distinct = (fits: Fit[], count: number, apart = SAME_POSE): Fit[] => {
    const kept: Fit[] = [];
    for (const fit of fits) {
      const isNew = ({ pose }: Fit): boolean =>
        poseDistance(pose, fit.pose, landmarks) > apart * icp.size;
      if (kept.length < count && kept.every(isNew)) kept.push(fit);
    }
    return kept;
  };
  const rank = (fits: Fit[], points: Float64Array, cutoff = RANKING_CUTOFF * icp.size): Fit[] => {
    const costOf = ({ pose }: Fit): number =>
      icp.distances(pose, points, cutoff).reduce((sum, each) => sum + Math.min(each, cutoff), 0);
    const costs = new Map(fits.map((fit) => [fit, costOf(fit)]));
    return fits.toSorted((a, b) => costs.get(a)! - costs.get(b)!);
  };
  const refine = (fits: Fit[], points: Float64Array, iterations: number): Fit[] =>
    fits.map((fit) => icp.refine(fit, points, iterations));

  const voted = votedPoses(orientedPoints(reference, step, MOST_ORIENTED_POINTS), oriented, step);
  onProgress(0.25);
  const [few, some] = [leading(thinned, 120), leading(thinned, 400)];
  const bestOf = (guesses: Fit[], count: number): Fit[] =>
    refine(distinct(rank(refine(guesses, few, 6), some), count), some, 12);
  // A fixture's large faces win many votes, so the poses are ranked by how well they fit instead.
  const likely = rank(distinct(voted.map(guess(NEAR)), Infinity, NEAR), few, NEAR * icp.size);
  const alongAxes = posesAlong(principalAxesOf(thinned), referenceAxes).map(guess(FAR));
  let fits = rank(
    bestOf([...likely.slice(0, VOTED_GUESSES), ...alongAxes], 8),
    leading(thinned, 1500),
  );
  onProgress(0.5);

  // A part that is nearly symmetric fits nearly as well after a turn about the middle of what fits,
  // or slid along itself. Those poses are tried too, since a vote may miss the feature that decides.
  const distances = icp.distances(fits[0].pose, some, RANKING_CUTOFF * icp.size);
  const fitting = movePoints(fits[0].pose, some).filter(
    (_, at) => distances[Math.floor(at / 3)] < Infinity,
  );
  const pivot = {
    ...referenceAxes,
    centre: principalAxesOf(fitting.length > 0 ? fitting : reference).centre,
  };
  const turned = posesAlong(pivot, pivot)
    .slice(1)
    .map((turn) => compose(turn, fits[0].pose));
  const slid = icp.slide(fits[0], some, NEAR * icp.size);
  const [unmoved, ...others] = [
    ...refine([identityPose(), ...slid].map(guess(NEAR)), some, 12),
    ...bestOf(turned.map(guess(2 * NEAR)), 4),
  ];
  onProgress(0.75);
  const many = leading(scan, FINAL_POINTS);
  const finalists = distinct(rank([...fits, ...others], many), 5);
  // The cutoff opens again, because the points that were thinned out have not been fitted yet.
  const reopened = [...finalists, unmoved].map(({ pose, cutoff }) => ({
    pose,
    cutoff: Math.max(cutoff, RANKING_CUTOFF * icp.size),
  }));
  fits = rank(refine(reopened, leading(scan, FINAL_POINTS / 2), 12), many);

  const cutoff = Math.max(fits[0].cutoff, FINEST_FEATURE * icp.size);
  fits = rank(fits, many, cutoff);
  const [best, ...rest] = fits.map(({ pose }) => icp.distances(pose, many, 2 * cutoff));
  const ties = fits.filter((_, at) => at === 0 || isAsGood(rest[at - 1], best, cutoff));
  const moveOf = ({ pose }: Fit): number => poseDistance(pose, identityPose(), landmarks);
  return distinct(ties, Infinity).sort((a, b) => moveOf(a) - moveOf(b));
}

/**
 * A sign test on the points that fit one pose and clearly miss the other. Stray points fall to
 * either side by chance, so a lead within three standard deviations proves nothing.
 */
function isAsGood(rival: Float64Array, best: Float64Array, cutoff: number): boolean {
  let [lost, gained] = [0, 0];
  best.forEach((distance, at) => {
    if (distance <= cutoff / 2 && rival[at] > cutoff) lost++;
    if (rival[at] <= cutoff / 2 && distance > cutoff) gained++;
  });
  return lost - gained <= Math.max(3 * Math.sqrt(lost + gained), LEAST_EVIDENCE * best.length);
}
