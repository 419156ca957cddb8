import { blankCorners } from '../../geometry/corners.js';
import { blankVector } from '../../geometry/vector.js';
import { areaNormal, readFace } from '../../tree/surface/welded-mesh.js';
import { partsOf, trianglePartsOf, type AnyTree, type ProgressOptions } from '../any-tree.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import { distributionOf, type Distribution, type Field } from '../fields/distribution.js';
import type { SamplingOptions } from '../fields/spacing.js';
import { cutIntoCells } from '../fields/surface-cells.js';
import { joinNumbers } from '../join-numbers.js';
import { resolutionOf } from '../resolution.js';
import { surfaceOf } from '../surface-of.js';
import { findExtremes, type Extremes } from './extremes.js';
import { lineAndPointSamples } from './line-and-point-samples.js';
import { signedOffsets } from './signed-offsets.js';

/** A mesh's vertices and points across its coarse faces, and then its lines and points. */
export interface DeviationSamples extends Omit<Field, 'values'> {
  /** Triangles over `points` that cover the surface, to draw the field with. Empty for a cloud. */
  faces: Uint32Array;
}

/** A value is positive outside the reference, or in front of it where it is an open sheet. */
export interface Deviation extends DeviationSamples, Field, Distribution {
  /** The greatest distance from any point of one to the other. */
  hausdorff: { toReference: number; fromReference: number };
  /** The true `min`, `max` and Hausdorff distances are further out by no more than this. */
  error: number;
  /** The larger of the two models' resolutions. */
  resolution: number;
}

/**
 * How far a mesh or a point cloud lies from a reference, where both are now. Nothing is aligned.
 * The extremes hold for the whole of both, whatever the spacing of the samples.
 *
 * @example
 * const { mean, rms, hausdorff } = deviation(design, scan);
 */
export function deviation(
  reference: AnyTree,
  measured: AnyTree,
  options: SamplingOptions & ProgressOptions = {},
): Deviation {
  let stepsDone = 0;
  const step = <Result>(result: Result): Result => {
    options.onProgress?.(++stepsDone / 6);
    return result;
  };
  const samples = step(deviationSamples(measured, options));
  const vertices = step(vertexSamples(reference));
  const values = step(signedOffsets(reference, samples.points));
  const back = step(fastestQueriesOf(measured).closestPoints(vertices).distances);
  return reportDeviation(
    samples,
    { values, ...step(findExtremes(measured, reference, values, true)) },
    { values: back, ...step(findExtremes(reference, measured, back, false)) },
    Math.max(resolutionOf(reference), resolutionOf(measured)),
  );
}

/** The vertices alone, which are enough to start the search for the greatest distance. */
export function vertexSamples(tree: AnyTree): Float64Array {
  checkNotEmpty(tree);
  return joinNumbers(surfaceOf(tree).positions, lineAndPointSamples(tree, { spacing: Infinity }));
}

function checkNotEmpty(tree: AnyTree): void {
  if (partsOf(tree).length === 0) throw new RangeError('There is nothing to compare: it is empty');
}

export function deviationSamples(tree: AnyTree, options: SamplingOptions): DeviationSamples {
  checkNotEmpty(tree);
  const offSurface = lineAndPointSamples(tree, options);
  if (trianglePartsOf(tree).length === 0) {
    return {
      points: offSurface,
      weights: new Float64Array(offSurface.length / 3).fill(1),
      faces: new Uint32Array(),
    };
  }
  const { positions, storedFaces, ids } = surfaceOf(tree);
  const cells = cutIntoCells({ positions, faces: storedFaces, ids }, options);
  const points = joinNumbers(cells.positions, offSurface);
  // In a model that has triangles, lines and points have no weight. They affect only the extremes.
  const weights = new Float64Array(points.length / 3);
  const { faces } = cells;
  const corners = blankCorners();
  const normal = blankVector();
  for (let cell = 0; cell < cells.ids.length; cell++) {
    const share = areaNormal(readFace(cells, cell, corners), normal) / 3;
    for (let corner = 0; corner < 3; corner++) weights[faces[3 * cell + corner]] += share;
  }
  return { points, weights, faces };
}

/** The distances from one model to the other: at its samples, and the extremes between those. */
export interface Distances extends Extremes {
  values: Float64Array;
}

/** An extreme that lies between the samples becomes one more sample, without weight. */
export function reportDeviation(
  samples: DeviationSamples,
  forward: Distances,
  back: Distances,
  resolution: number,
): Deviation {
  const extraPoints = forward.between.flatMap(({ point }) => point);
  const extraValues = forward.between.map(({ value }) => value);
  const field = {
    faces: samples.faces,
    points: joinNumbers(samples.points, extraPoints),
    values: joinNumbers(forward.values, extraValues),
    weights: joinNumbers(samples.weights, new Float64Array(extraValues.length)),
  };
  const distribution = distributionOf(field);
  const toReference = Math.max(Math.abs(distribution.min), Math.abs(distribution.max));
  const fromReference = back.values.reduce(
    (largest, value) => Math.max(largest, value),
    back.between[0]?.value ?? 0,
  );
  const error = Math.max(forward.error, back.error);
  return {
    ...field,
    ...distribution,
    hausdorff: { toReference, fromReference },
    error,
    resolution,
  };
}
