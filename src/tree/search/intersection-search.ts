import type { Box, Overlap } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import type { OverlapShape } from '../../geometry/culling-shape.js';
import type { FlatQuery, Shape } from '../../geometry/queries.js';
import { RegionTest } from '../../geometry/region-test.js';
import { shapeTestOf } from '../../geometry/shape-test.js';
import type { Dimensions } from '../../geometry/vector.js';
import { required, type CustomPrimitives } from '../primitives/custom-primitives.js';
import type { TreeSource } from './tree-source.js';
import type { Counts, OverlapVisitor } from './walks.js';

/** A primitive and what it shares with a query. */
export interface Intersection {
  id: number;
  shape: Shape;
}

/** Constructs what each primitive shares with a flat query. */
export class IntersectionSearch implements OverlapVisitor {
  readonly found: Intersection[] = [];
  readonly corners = blankCorners();
  readonly cullingShape: OverlapShape | undefined;
  private readonly test: RegionTest;

  constructor(
    private readonly source: TreeSource,
    private readonly query: FlatQuery,
    readonly counts: Counts | undefined,
    private readonly maxCount: number,
  ) {
    const test = shapeTestOf(query, source.dimensions);
    if (!(test instanceof RegionTest)) {
      throw new TypeError(
        `What a ${query.type} cuts from a primitive is not flat: ask for ids instead`,
      );
    }
    this.test = test;
    this.cullingShape = test.cullingShape;
  }

  locate(box: Box): Overlap {
    return this.test.locate(box);
  }

  /** `isInside` if the primitive is known to meet the query. */
  visit(id: number, isInside: boolean, isLoaded = false): boolean {
    const { source, corners, test, found } = this;
    if (!source.custom && !isLoaded) source.readCorners(id, corners);
    if (!isInside && this.counts) this.counts.primitives++;
    let shape: Shape | null = null;
    if (source.custom) shape = this.customShape(source.custom, id, isInside);
    else if (isInside || test.meets(corners))
      shape = shapeOf(test.intersection(corners), source.dimensions);
    if (shape) found.push({ id, shape });
    return found.length >= this.maxCount;
  }

  private customShape(custom: CustomPrimitives, id: number, isInside: boolean): Shape | null {
    if (!isInside && custom.intersects && !custom.intersects(id, this.query)) return null;
    return required(custom, 'intersection')(id, this.query);
  }
}

/** Takes over the points, which must be new arrays. */
export function shapeOf(points: number[][], dimensions: Dimensions): Shape {
  if (dimensions === 2) for (const point of points) point.pop();
  const type = points.length === 1 ? 'point' : points.length === 2 ? 'segment' : 'polygon';
  return { type, points };
}

/** Sorts 64-bit keys that hold each id above its position. That is several times faster than a comparator. */
export function sortById(found: Intersection[]): Intersection[] {
  const halves = new Uint32Array(2 * found.length);
  for (let at = 0; at < found.length; at++) {
    halves[2 * at] = at;
    halves[2 * at + 1] = found[at].id;
  }
  new BigUint64Array(halves.buffer).sort();
  return found.map((_, at) => found[halves[2 * at]]);
}
