import { AabbTree, points as pointSet, type Box } from 'boxwood-bvh';
import type { Field } from 'boxwood-bvh/analysis';
import { pointAt } from '../point-at.js';

/** Neighbours lie within this many mean spacings. That holds a few even where a scan is ten times sparser. */
const SPACINGS = 4;
/** Of this many nearest points, which include the point itself, so many others must agree with it. */
const NEAREST = 8;
const LEAST_NEIGHBOURS = 2;

/**
 * A test of whether a point of a scan deviates alone. A dent or a bump moves its neighbours too, by
 * at least half as much. Dust and reflections do not. Only points beyond `least` may be tested.
 */
export function isolationTest(
  { points, values }: Field,
  { min, max }: Box,
  least: number,
): (sample: number) => boolean {
  const samples: number[] = [];
  values.forEach((value, at) => Math.abs(value) > least / 2 && samples.push(at));
  const tree = AabbTree.build(pointSet({ positions: points, indices: samples }));
  // A part's area is about the square of its diagonal.
  const spacing =
    Math.hypot(...max.map((high, axis) => high - min[axis])) / Math.sqrt(values.length);
  return (sample) => {
    const agrees = (other: number): boolean =>
      other !== sample && values[other] / values[sample] >= 0.5;
    const near = tree.kNearest(pointAt(points, sample), NEAREST, {
      maxDistance: SPACINGS * spacing,
    });
    return near.filter(({ id }) => agrees(samples[id])).length < LEAST_NEIGHBOURS;
  };
}
