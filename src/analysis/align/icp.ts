// Point-to-plane ICP (Chen and Medioni 1992), weighted by Tukey's biweight. Points beyond a cutoff
// have no weight, and the cutoff closes in on the noise as the fit settles.

import { advance, type Vec3 } from '../../geometry/vector.js';
import type { AnyTree } from '../any-tree.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import { normalAt } from '../fields/even-samples.js';
import { medianOf } from '../fields/percentiles.js';
import { axesOfQuaternion, compose, movePoints, poseOf, type Pose } from './pose.js';
import { symmetricEigen, type Eigenpair } from './symmetric-eigen.js';

export interface Fit {
  pose: Pose;
  /** Points that are farther than this from the reference are not part of the fit. */
  cutoff: number;
}

/** The biweight's usual 4.685 standard deviations, in medians of the distances. */
const CUTOFF_MEDIANS = 4.685 * 1.4826;
/** Added to the eigenvalues, as a share of the largest. It holds still what the shape leaves free. */
const DAMPING = 1e-4;
/** A step below this share of the cutoff ends the iteration. */
const SETTLED = 0.003;

/** The least squares problem for a small motion: three turns about `centre`, and three shifts. */
interface LinearFit {
  centre: Vec3;
  eigenpairs: Eigenpair[];
  descent: Float64Array;
  medianDistance: number;
}

export class Icp {
  constructor(
    private readonly reference: AnyTree,
    /** The size of what the models share. A turn is measured by how far it moves half of this. */
    readonly size: number,
    private readonly leastCutoff: number,
  ) {}

  /** The distance of each point from the reference, or Infinity beyond `maxDistance`. */
  distances(pose: Pose, points: Float64Array, maxDistance: number): Float64Array {
    const queries = fastestQueriesOf(this.reference);
    const { ids, distances } = queries.closestPoints(movePoints(pose, points), { maxDistance });
    return distances.map((distance, at) => (ids[at] < 0 ? Infinity : distance));
  }

  refine({ pose, cutoff }: Fit, points: Float64Array, iterations: number): Fit {
    for (let iteration = 0; iteration < iterations; iteration++) {
      const linear = this.linearize({ pose, cutoff }, points);
      if (!linear) break;
      const step = solve(linear);
      const length = Math.hypot(...step);
      const limited = step.map((value) => value * Math.min(1, cutoff / length || 1));
      pose = compose(this.motionOf(limited, linear.centre), pose);
      // Most points may fit while the rest still pull, as the edges of a plate do. So the cutoff
      // falls by no more than half, and stays well above the last step.
      const wanted = Math.max(CUTOFF_MEDIANS * linear.medianDistance, 3 * length, this.leastCutoff);
      const next = Math.min(Math.max(wanted, cutoff / 2), cutoff);
      if (length < SETTLED * cutoff && next > 0.9 * cutoff) break;
      cutoff = next;
    }
    return { pose, cutoff };
  }

  /** The fit, moved by `distance` to either side in the direction that the shape resists least. */
  slide(fit: Fit, points: Float64Array, distance: number): Pose[] {
    const linear = this.linearize(fit, points);
    if (!linear) return [];
    return [distance, -distance].map((length) => {
      const step = linear.eigenpairs[0].vector.map((value) => value * length);
      return compose(this.motionOf(step, linear.centre), fit.pose);
    });
  }

  private motionOf(step: number[], centre: Vec3): Pose {
    const quaternion = [1, ...step.slice(0, 3).map((turn) => turn / this.size)];
    return poseOf(axesOfQuaternion(quaternion), centre, advance(centre, step.slice(3) as Vec3, 1));
  }

  /** Returns null if no point is within the cutoff. */
  private linearize({ pose, cutoff }: Fit, points: Float64Array): LinearFit | null {
    const moved = movePoints(pose, points);
    const closest = fastestQueriesOf(this.reference).closestPoints(moved, { maxDistance: cutoff });
    const inliers: number[] = [];
    closest.ids.forEach((id, at) => id >= 0 && inliers.push(at));
    if (inliers.length === 0) return null;
    const centre: Vec3 = [0, 0, 0];
    for (const at of inliers) {
      for (let axis = 0; axis < 3; axis++) centre[axis] += moved[3 * at + axis] / inliers.length;
    }

    const matrix = new Float64Array(36);
    const descent = new Float64Array(6);
    const row = new Float64Array(6);
    const perRadius = 2 / this.size;
    for (const at of inliers) {
      const distance = closest.distances[at];
      // The line from the closest point is the normal of a face, and also serves at an edge, a line
      // or a point. Only when it is too short to have a direction is the face itself asked.
      const face = distance < this.leastCutoff / 1000 && normalAt(this.reference, closest.ids[at]);
      if (!face && distance === 0) continue;
      let height = 0;
      for (let axis = 0; axis < 3; axis++) {
        const offset = moved[3 * at + axis] - closest.points[3 * at + axis];
        row[3 + axis] = face ? face[axis] : offset / distance;
        height += offset * row[3 + axis];
      }
      const x = (moved[3 * at] - centre[0]) * perRadius;
      const y = (moved[3 * at + 1] - centre[1]) * perRadius;
      const z = (moved[3 * at + 2] - centre[2]) * perRadius;
      row[0] = y * row[5] - z * row[4];
      row[1] = z * row[3] - x * row[5];
      row[2] = x * row[4] - y * row[3];
      const weight = (1 - (distance / cutoff) ** 2) ** 2;
      for (let i = 0; i < 6; i++) {
        descent[i] -= weight * row[i] * height;
        for (let j = 0; j < 6; j++) matrix[6 * i + j] += weight * row[i] * row[j];
      }
    }
    const medianDistance = medianOf(closest.distances.filter((_, at) => closest.ids[at] >= 0));
    return { centre, eigenpairs: symmetricEigen(matrix), descent, medianDistance };
  }
}

function solve({ eigenpairs, descent }: LinearFit): number[] {
  const step = [0, 0, 0, 0, 0, 0];
  const damping = DAMPING * eigenpairs[5].value;
  if (!(damping > 0)) return step;
  for (const { value, vector } of eigenpairs) {
    const along = vector.reduce((sum, entry, at) => sum + entry * descent[at], 0);
    vector.forEach((entry, at) => (step[at] += (entry * along) / (value + damping)));
  }
  return step;
}
