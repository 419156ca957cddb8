import { blankCorners } from '../../geometry/corners.js';
import { blankVector, type Vec3 } from '../../geometry/vector.js';
import { areaNormal, readFace } from '../../tree/surface/welded-mesh.js';
import { trianglePartsOf, type AnyTree, type ProgressOptions } from '../any-tree.js';
import { distributionOf, type Distribution, type Field } from '../fields/distribution.js';
import type { SamplingOptions } from '../fields/spacing.js';
import { cutIntoCells, type Cells } from '../fields/surface-cells.js';
import { resolutionOf, resolutionOfPart } from '../resolution.js';
import { surfaceOf, type WeldOptions } from '../surface-of.js';
import { Boundary } from './boundary.js';
import { SampleWalls } from './sample-walls.js';
import { WallSearch } from './wall-search.js';
import { wallsAlong } from './wall-shapes.js';

export interface ThicknessOptions extends SamplingOptions, WeldOptions, ProgressOptions {}

/** A value is Infinity where no wall lies behind the surface, as on an open sheet. */
export interface WallThickness extends Field, Distribution {
  /** The small triangles that the samples are the middles of. */
  cells: Cells;
  /** The two ends of the thinnest wall, whose length is `min`. Null if there is no wall. */
  thinnest: [Vec3, Vec3] | null;
  /** `min` is true to this length, and a wall that is so near to a limit is at that limit. */
  resolution: number;
}

/**
 * How thick a solid is all over its surface, and where it is thinnest: between faces, edges or
 * corners, whatever the spacing of the samples. Faces that meet at 30° or more make an edge, not a
 * wall. Solids of one part that overlap are one material; separate parts are measured apart.
 *
 * @example
 * const { min, thinnest, resolution } = wallThickness(tree);
 * const isThickEnough = !thinnest || min >= 0.8 - resolution;
 */
export function wallThickness(tree: AnyTree, options: ThicknessOptions = {}): WallThickness {
  const { boundary, cells, points, weights, samples, search } = searchWalls(tree, options, true);
  const { thinnest } = search;
  samples.clampTo(search.length);
  if (thinnest) {
    const area = weights.reduce((sum, weight) => sum + weight, 0);
    const spacing = Math.sqrt((2 * area) / weights.length);
    samples.mark([thinnest, ...search.necks.flatMap((walls) => wallsAlong(walls, spacing))]);
    samples.fillBesideEdges();
  }
  boundary.tree.dispose();
  options.onProgress?.(1);

  const field = { points, weights, values: samples.values };
  const ids = cells.ids.map((face) => boundary.surface.ids[boundary.ids[face]]);
  const resolution = resolutionOf(tree);
  return { ...field, ...distributionOf(field), cells: { ...cells, ids }, thinnest, resolution };
}

/**
 * Only the thinnest wall of `wallThickness`, which is quicker to find than the whole field. Null if
 * there is no wall.
 *
 * @example
 * const isThickEnough = thinnestWall(tree)!.thickness >= 0.8 - resolutionOf(tree);
 */
export function thinnestWall(
  tree: AnyTree,
  { weld, onProgress }: WeldOptions & ProgressOptions = {},
): { thickness: number; ends: [Vec3, Vec3] } | null {
  const { boundary, search } = searchWalls(tree, { weld, onProgress, spacing: Infinity }, false);
  boundary.tree.dispose();
  return search.thinnest && { thickness: search.length, ends: search.thinnest };
}

interface Searched extends Omit<Field, 'values'> {
  boundary: Boundary;
  cells: Cells;
  samples: SampleWalls;
  search: WallSearch;
}

/** The samples give the search its first bound. */
function searchWalls(tree: AnyTree, options: ThicknessOptions, listsNecks: boolean): Searched {
  // A larger weld distance only closes cracks. Walls are still measured at the resolution.
  const weldDistances = trianglePartsOf(tree).map(resolutionOfPart);
  const boundary = new Boundary({ ...surfaceOf(tree, options), weldDistances });
  const { positions, faces } = boundary;
  const ids = boundary.ids.map((_, face) => face);
  const cells = cutIntoCells({ positions, faces, ids }, options);
  const { points, weights } = middlesOf(cells);
  const { onProgress } = options;
  const samples = new SampleWalls(boundary, points, cells.ids, (share) => onProgress?.(share / 2));

  const search = new WallSearch(boundary);
  const seed = samples.thinnest();
  if (seed) search.consider(seed.face, seed.wall);
  search.search(listsNecks ? samples.median : 0, (share) => onProgress?.((1 + share) / 2));
  return { boundary, cells, points, weights, samples, search };
}

function middlesOf(cells: Cells): Omit<Field, 'values'> {
  const points = new Float64Array(cells.faces.length);
  const weights = new Float64Array(cells.ids.length);
  const corners = blankCorners();
  const [a, b, c] = corners;
  const normal = blankVector();
  for (let cell = 0; cell < weights.length; cell++) {
    weights[cell] = areaNormal(readFace(cells, cell, corners), normal);
    for (let axis = 0; axis < 3; axis++) {
      points[3 * cell + axis] = a[axis] + (b[axis] - a[axis] + (c[axis] - a[axis])) / 3;
    }
  }
  return { points, weights };
}
