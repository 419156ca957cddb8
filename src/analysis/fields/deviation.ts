import { blankCorners } from '../../geometry/corners.js';
import { blankVector } from '../../geometry/vector.js';
import { partsOf, trianglePartsOf, type AnyTree } from '../any-tree.js';
import { areaNormal, readFace } from '../surface/welded-mesh.js';
import { worldMeshOf } from '../surface/world-mesh.js';
import { distributionOf, type Distribution, type Field } from './distribution.js';
import { signedOffsets } from './signed-offsets.js';
import { cutIntoCells, type SamplingOptions } from './surface-cells.js';

/** A mesh's vertices and points across its coarse faces, or the points of a cloud. */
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
  if (trianglePartsOf(tree).length === 0) return cloudSamples(tree);
  const cells = cutIntoCells(worldMeshOf(tree), options);
  const { positions: points, faces } = cells;
  const weights = new Float64Array(points.length / 3);
  const corners = blankCorners();
  const normal = blankVector();
  for (let cell = 0; cell < cells.ids.length; cell++) {
    const share = areaNormal(readFace(cells, cell, corners), normal) / 3;
    for (let corner = 0; corner < 3; corner++) weights[faces[3 * cell + corner]] += share;
  }
  return { points, weights, faces };
}

/** Every point, and both ends of every segment. */
function cloudSamples(tree: AnyTree): DeviationSamples {
  const { source } = tree;
  const parts = partsOf(tree);
  const count = parts.reduce((sum, { tree }) => sum + tree.size * tree.source.cornerCount(), 0);
  const points = new Float64Array(3 * count);
  const corners = blankCorners();
  let at = 0;
  for (const { tree, firstId } of parts) {
    for (let id = firstId; id < firstId + tree.size; id++) {
      source.readCorners(id, corners);
      for (let end = 0; end < source.cornerCount(id); end++) points.set(corners[end], 3 * at++);
    }
  }
  return { points, weights: new Float64Array(count).fill(1), faces: new Uint32Array() };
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
