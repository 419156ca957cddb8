import { vectorAt } from '../geometry/position-table.js';
import { blankVector, distanceBetween, dot, type Vec3 } from '../geometry/vector.js';
import { instanceOf, partAt, type AnyTree } from './any-tree.js';
import { fastestQueriesOf } from './fastest-queries.js';
import { evenSamples, normalAt } from './fields/even-samples.js';
import { medianOf } from './fields/percentiles.js';

export interface CoverageOptions {
  /**
   * A place is seen if the measured model comes this near to it.
   * @defaultValue What suits the scan's spacing and deviation, from 1% to 5% of the reference's size.
   */
  radius?: number;
}

export interface Coverage {
  /** The share of the reference that the scan saw: of its area, or else of its lines or points. */
  share: number;
  radius: number;
  /** The unseen sample of the reference that is farthest from the scan, or null if all were seen. */
  unseenPoint: Vec3 | null;
}

const SAMPLES = 10_000;
const RADIUS_SAMPLES = 500;
/** Points scattered at random leave a gap of this many median spacings at one place in 65,000. */
const SPACINGS = 4;
/** The bounds of the default radius, as shares of the diagonal of the reference's box. */
const [LEAST_RADIUS, GREATEST_RADIUS] = [0.01, 0.05];
/** Faces whose normals are more than 120° apart are the two sides of a wall. */
const OPPOSITE = -0.5;

/**
 * How much of a reference a scan saw, where both are now.
 *
 * @example
 * if (coverage(design, scan).share < 0.9) console.log('Scan the other side too.');
 */
export function coverage(
  reference: AnyTree,
  measured: AnyTree,
  options: CoverageOptions = {},
): Coverage {
  const { points, ids } = evenSamples(reference, SAMPLES);
  const suitable = defaultRadius(reference, measured);
  const { radius = suitable } = options;
  if (!(radius >= 0 && radius < Infinity)) {
    throw new RangeError(`radius is ${radius}: it must be a length`);
  }
  const nearest = fastestQueriesOf(measured).closestPoints(points);
  const feet = fastestQueriesOf(reference).closestPoints(nearest.points);
  // A point on the front of a thin wall is near the back too, but says nothing about the back.
  const isAcrossWall = (at: number): boolean => {
    if (feet.ids[at] === ids[at]) return false;
    const [own, other] = [normalAt(reference, ids[at]), normalAt(reference, feet.ids[at])];
    const isApart = nearest.distances[at] - feet.distances[at] > 1e-6 * radius;
    return isApart && own !== null && other !== null && dot(own, other) < OPPOSITE;
  };

  let [seen, farthest] = [0, -1];
  nearest.distances.forEach((distance, at) => {
    if (distance <= radius && !isAcrossWall(at)) seen++;
    else if (farthest < 0 || distance > nearest.distances[farthest]) farthest = at;
  });
  const unseenPoint = farthest < 0 ? null : vectorAt(points, farthest, blankVector());
  return { share: seen / ids.length, radius, unseenPoint };
}

/** Medians keep stray points and a fixture from widening it. */
function defaultRadius(reference: AnyTree, measured: AnyTree): number {
  const { points, ids } = evenSamples(measured, RADIUS_SAMPLES);
  const spacings = Float64Array.from(ids, (id, at) => {
    if (partAt(measured, instanceOf(measured, id)).tree.primitives.kind !== 'points') return 0;
    return measured.closestPoint(vectorAt(points, at, blankVector()), { skip: id })?.distance ?? 0;
  });
  const offset = medianOf(fastestQueriesOf(reference).closestPoints(points).distances);
  const { min, max } = reference.bounds()!;
  const size = distanceBetween(min, max);
  const radius = SPACINGS * Math.hypot(medianOf(spacings), offset);
  return Math.min(Math.max(radius, LEAST_RADIUS * size), GREATEST_RADIUS * size);
}
