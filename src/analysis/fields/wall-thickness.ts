import { blankCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { ray } from '../../geometry/queries.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import {
  advance,
  blankVector,
  dot,
  negate,
  reach,
  subtract,
  type Vec3,
} from '../../geometry/vector.js';
import { instanceOf, type AnyTree } from '../any-tree.js';
import type { Shell } from '../surface/shells.js';
import { outwardNormal, surfaceOf } from '../surface/surface.js';
import { areaNormal, readFace } from '../surface/welded-mesh.js';
import { faceOfId, worldMeshOf } from '../surface/world-mesh.js';
import { distributionOf, type Distribution, type Field } from './distribution.js';
import type { SamplingOptions } from './spacing.js';
import { cutIntoCells, type Cells } from './surface-cells.js';

/** A point in the middle of each cell. */
export interface ThicknessSamples extends Omit<Field, 'values'> {
  cells: Cells;
}

/** A value is Infinity where no wall lies behind the surface, as on an open sheet. */
export interface WallThickness extends ThicknessSamples, Field, Distribution {
  /** The two ends of the shortest measurement. */
  thinnest: [Vec3, Vec3] | null;
}

/** The far side of the wall at each point. */
export interface Walls {
  values: Float64Array;
  /** Three numbers for each point: where its ray leaves the solid. */
  exits: Float64Array;
}

/**
 * How thick a solid is all over its surface: the distance from each sample, straight in, to where
 * the solid ends. Other solids that touch or enter it do not count.
 *
 * @example
 * const { min, thinnest } = wallThickness(tree);
 */
export function wallThickness(tree: AnyTree, options: SamplingOptions = {}): WallThickness {
  const samples = thicknessSamples(tree, options);
  return reportThickness(samples, wallsAt(tree, samples.points, samples.cells.ids));
}

export function thicknessSamples(tree: AnyTree, options: SamplingOptions): ThicknessSamples {
  const cells = cutIntoCells(worldMeshOf(tree), options);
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
  return { cells, points, weights };
}

const isSolid = (shell: Shell): boolean => shell.openEdges === 0 && shell.volume > 0;
const isCavity = (shell: Shell): boolean => shell.openEdges === 0 && shell.volume < 0;

/** Whether a wall that begins on one shell can end on another. Cracks may split a solid in several. */
function canEndOn(from: Shell, to: Shell, isSameInstance: boolean): boolean {
  if (from === to || isCavity(from) || isCavity(to)) return true;
  if (isSolid(from) || isSolid(to)) return false;
  return isSameInstance || (from.isSheet && to.isSheet);
}

/**
 * A ray starts this far in, past the rounding of its point. Its own face, and any that coincides
 * with that, is then clearly behind it, which spares an exact test.
 */
function headStartIn({ bounds: { min, max } }: Shell): number {
  return 2 ** -32 * reach(subtract(max, min)) + 64 * ROUNDOFF * Math.max(reach(min), reach(max));
}

/** @param ids The triangle that each point lies on. */
export function wallsAt(tree: AnyTree, points: Float64Array, ids: Uint32Array): Walls {
  const surface = surfaceOf(tree);
  const { shells, shellOf } = surface;
  const values = new Float64Array(ids.length).fill(Infinity);
  const exits = new Float64Array(points.length);
  const [onFace, outward, farNormal] = blankCorners();
  let shell: Shell;
  let instance: number;
  const skip = (id: number): boolean => {
    const face = faceOfId(surface, id);
    if (face < 0 || dot(outwardNormal(surface, face, farNormal), outward) >= 0) return true;
    return !canEndOn(shell, shells[shellOf[face]], instanceOf(tree, id) === instance);
  };
  const options = { skip };

  for (let at = 0; at < ids.length; at++) {
    const face = faceOfId(surface, ids[at]);
    if (reach(outwardNormal(surface, face, outward)) === 0) continue;
    shell = shells[shellOf[face]];
    instance = instanceOf(tree, ids[at]);
    const start = advance(vectorAt(points, at, onFace), outward, -headStartIn(shell));
    const hit = tree.firstIntersection(ray(start, negate(outward)), options);
    if (!hit) continue;
    values[at] = dot(subtract(onFace, hit.point), outward);
    exits.set(hit.point, 3 * at);
  }
  return { values, exits };
}

export function reportThickness(samples: ThicknessSamples, walls: Walls): WallThickness {
  const field = { ...samples, values: walls.values };
  const distribution = distributionOf(field);
  const { minAt } = distribution;
  const thinnest: WallThickness['thinnest'] =
    minAt < 0 ? null : [vectorAt(samples.points, minAt), vectorAt(walls.exits, minAt)];
  return { ...field, ...distribution, thinnest };
}
