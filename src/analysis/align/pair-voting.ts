// Finds likely poses by voting with point pair features (Drost, Ulrich, Navab and Ilic 2010). Two
// points with normals have a distance and three angles that no rigid motion changes. A pair of the
// scan votes for each pair of the reference that has the same four, so neither a missing side nor a
// fixture takes votes from the true pose.

import { cross, dot, negate, type Vec3 } from '../../geometry/vector.js';
import type { OrientedPoint } from './oriented-points.js';
import { poseBetween, type Pose } from './pose.js';

/** Angles are rounded to multiples of 15°, so those of machined parts lie mid-bin. */
const RIGHT_ANGLE = 6;
const [SLOPES, ACUTE_ANGLES] = [2 * RIGHT_ANGLE + 1, RIGHT_ANGLE + 1];
const DISTANCES = 96;
const TURNS = 32;
/** A common feature says little, and so only this many of its pairs are kept. */
const BUCKET = 40;
const KEYS = SLOPES * DISTANCES * ACUTE_ANGLES ** 2;
/** The points of the scan that each hold a vote. */
const VOTES = 150;

const COSINE_STEPS = 512;
const ANGLE_BINS = Uint8Array.from({ length: 2 * COSINE_STEPS + 1 }, (_, at) =>
  Math.round((Math.acos(at / COSINE_STEPS - 1) * 2 * RIGHT_ANGLE) / Math.PI),
);
const angleBin = (cosine: number): number => ANGLE_BINS[Math.round((cosine + 1) * COSINE_STEPS)];

class PairFeature {
  /** The bin of the angle between the first normal and the line to the second point. */
  slope = 0;
  /** The bins that do not depend on the side to which either normal points. */
  rest = 0;
  /** Where the second point lies around the first normal, from 0 to `TURNS`. */
  turn = 0;
  private readonly line: Vec3 = [NaN, NaN, NaN];

  constructor(private readonly step: number) {}

  /** Returns false for a pair that is of no use: too near, too far, or in one plane. */
  measure({ point, axes }: OrientedPoint, second: OrientedPoint): boolean {
    const { line } = this;
    for (let axis = 0; axis < 3; axis++) line[axis] = second.point[axis] - point[axis];
    const length = Math.sqrt(dot(line, line));
    const distance = Math.round(length / this.step);
    if (distance < 1 || distance >= DISTANCES) return false;
    const between = angleBin(Math.abs(dot(axes[0], second.axes[0])));
    this.slope = angleBin(dot(axes[0], line) / length);
    if (between === 0 && this.slope === RIGHT_ANGLE) return false;
    const secondSlope = angleBin(Math.abs(dot(second.axes[0], line)) / length);
    this.rest = (distance * ACUTE_ANGLES + between) * ACUTE_ANGLES + secondSlope;
    const angle = Math.atan2(dot(axes[2], line), dot(axes[1], line));
    this.turn = (angle / (2 * Math.PI)) * TURNS;
    return true;
  }
}

/** Poses that may take the scan to the reference, those with the most votes first. */
export function votedPoses(
  reference: OrientedPoint[],
  scan: OrientedPoint[],
  step: number,
): Pose[] {
  const feature = new PairFeature(step);
  const counts = new Uint8Array(KEYS);
  const firsts = new Uint16Array(KEYS * BUCKET);
  const turns = new Float32Array(KEYS * BUCKET);
  // In this order every point has the same chance of a place in a bucket that fills up.
  for (let gap = 1; gap < reference.length; gap++) {
    for (let first = 0; first < reference.length; first++) {
      if (!feature.measure(reference[first], reference[(first + gap) % reference.length])) continue;
      const key = feature.rest * SLOPES + feature.slope;
      if (counts[key] === BUCKET) continue;
      firsts[key * BUCKET + counts[key]] = first;
      turns[key * BUCKET + counts[key]++] = feature.turn;
    }
  }

  // A scan's normals have no side, so each voter has a tally for either.
  const tallies = [0, 1].map(() => new Uint32Array(reference.length * TURNS));
  const vote = (tally: Uint32Array, key: number, turn: number): void => {
    for (let at = key * BUCKET, end = at + counts[key]; at < end; at++) {
      tally[firsts[at] * TURNS + ((turns[at] - turn + 2 * TURNS + 0.5) & (TURNS - 1))]++;
    }
  };
  const winners: { votes: number; pose: Pose }[] = [];
  for (const voter of scan.slice(0, VOTES)) {
    for (const second of scan) {
      if (!feature.measure(voter, second)) continue;
      vote(tallies[0], feature.rest * SLOPES + feature.slope, feature.turn);
      vote(tallies[1], feature.rest * SLOPES + SLOPES - 1 - feature.slope, -feature.turn);
    }
    const [normal, x, y] = voter.axes;
    tallies.forEach((tally, side) => {
      let peak = 0;
      for (let at = 1; at < tally.length; at++) if (tally[at] > tally[peak]) peak = at;
      if (!(tally[peak] > 0)) return;
      const match = reference[Math.floor(peak / TURNS)];
      const axes = side === 0 ? voter.axes : [negate(normal), x, negate(y)];
      const turned = turnAxes(match.axes, (2 * Math.PI * (peak % TURNS)) / TURNS);
      winners.push({
        votes: tally[peak],
        pose: poseBetween(axes, voter.point, turned, match.point),
      });
      tally.fill(0);
    });
  }
  return winners.sort((a, b) => b.votes - a.votes).map(({ pose }) => pose);
}

function turnAxes([normal, x, y]: Vec3[], angle: number): Vec3[] {
  const turned = x.map(
    (value, axis) => Math.cos(angle) * value + Math.sin(angle) * y[axis],
  ) as Vec3;
  return [normal, turned, cross(normal, turned)];
}
