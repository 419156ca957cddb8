import { blankCorners } from '../../geometry/corners.js';
import { blankVector } from '../../geometry/vector.js';
import { partsOf, trianglePartsOf, type AnyTree } from '../any-tree.js';
import { areaNormal, readFace } from '../surface/welded-mesh.js';
import { worldMeshOf } from '../surface/world-mesh.js';
import { distributionOf, type Distribution, type Field } from './distribution.js';
import { looseSamples } from './loose-samples.js';
import { signedOffsets } from './signed-offsets.js';
import type { SamplingOptions } from './spacing.js';
import { cutIntoCells } from './surface-cells.js';

/** A mesh's vertices and points across its coarse faces, and then its lines and points. */
export interface DeviationSamples extends Omit<Field, 'values'> {
  /** Triangles over `points` that cover the surface, to draw the field with. Empty for a cloud. */
  faces: Uint32Array;
}

/** A value is positive outside the reference, or in front of it where it is an open sheet. */
export interface Deviation extends DeviationSamples, Field, Distribution {
  /** The greatest distance from a sample of one to the other. */
  hausdorff: { toReference: number; fromReference: number };
}

/**
 * How far a mesh or a point cloud lies from a reference, where both are now. Nothing is aligned.
 *
 * @example
 * const { mean, rms, hausdorff } = deviation(design, scan);
 */
export function deviation(
  reference: AnyTree,
  measured: AnyTree,
  options: SamplingOptions = {},
): Deviation {
  const samples = deviationSamples(measured, options);
  const back = measured.closestPoints(deviationSamples(reference, options).points);
  return reportDeviation(samples, signedOffsets(reference, samples.points), back.distances);
}

export function deviationSamples(tree: AnyTree, options: SamplingOptions): DeviationSamples {
  if (partsOf(tree).length === 0) throw new RangeError('There is nothing to compare: it is empty');
  const loose = looseSamples(tree, options);
  if (trianglePartsOf(tree).length === 0) {
    return {
      points: loose,
      weights: new Float64Array(loose.length / 3).fill(1),
      faces: new Uint32Array(),
    };
  }
  const cells = cutIntoCells(worldMeshOf(tree), options);
  const points = new Float64Array(cells.positions.length + loose.length);
  points.set(cells.positions);
  points.set(loose, cells.positions.length);
  // Beside a surface, lines and points stand for no area. They count in the extremes alone.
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

export function reportDeviation(
  samples: DeviationSamples,
  values: Float64Array,
  distancesBack: Float64Array,
): Deviation {
  const field = { ...samples, values };
  const distribution = distributionOf(field);
  const toReference = Math.max(Math.abs(distribution.min), Math.abs(distribution.max));
  const fromReference = distancesBack.reduce((largest, value) => Math.max(largest, value), 0);
  return { ...field, ...distribution, hausdorff: { toReference, fromReference } };
}
