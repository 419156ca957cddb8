import type { Box, Overlap } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import type { FlatQuery, Query, Shape } from '../../geometry/queries.js';
import { RegionTest } from '../../geometry/region-test.js';
import { shapeTestOf, type ShapeTest } from '../../geometry/shape-test.js';
import type { Dimensions } from '../../geometry/vector.js';
import {
  customClosestPoint,
  required,
  type CustomPrimitives,
} from '../primitives/custom-primitives.js';
import type { OnFound, TreeSource } from './tree-source.js';
import type { Counts, OverlapVisitor } from './walks.js';

/** Reports the primitives that meet a query, in no order, until `onFound` returns true. */
export class OverlapSearch implements OverlapVisitor {
  private readonly test: ShapeTest;
  readonly cullingShape: ShapeTest['cullingShape'];
  private readonly corners = blankCorners();

  constructor(
    private readonly source: TreeSource,
    private readonly query: Query,
    readonly counts: Counts | undefined,
    private readonly onFound: OnFound,
  ) {
    this.test = shapeTestOf(query, source.dimensions);
    this.cullingShape = this.test.cullingShape;
  }

  locate(box: Box): Overlap {
    return this.test.locate(box);
  }

  visit(id: number, isInside: boolean): boolean {
    return (isInside || this.meets(id)) && this.onFound(id) === true;
  }

  private meets(id: number): boolean {
    const { source } = this;
    if (this.counts) this.counts.primitives++;
    return source.custom
      ? this.meetsCustom(source.custom, id)
      : this.test.meets(source.readCorners(id, this.corners));
  }

  private meetsCustom(custom: CustomPrimitives, id: number): boolean {
    const { query, test } = this;
    if (custom.intersects) return custom.intersects(id, query);
    if (test instanceof RegionTest)
      return Boolean(required(custom, 'intersection')(id, query as FlatQuery));
    if (!test.meetsByClosestPoint) return required(custom, 'intersects')(id, query);
    return test.meetsByClosestPoint((point) => customClosestPoint(custom, id, point));
  }
}

/** Returns a function that constructs what the query shares with a primitive that it meets. */
export function shapeMaker(source: TreeSource, query: FlatQuery): (id: number) => Shape | null {
  const { custom, dimensions } = source;
  const test = shapeTestOf(query, dimensions);
  if (!(test instanceof RegionTest)) {
    throw new TypeError(
      `What a ${query.type} cuts from a primitive is not flat: ask for ids instead`,
    );
  }
  if (custom) return (id) => required(custom, 'intersection')(id, query);

  const corners = blankCorners();
  return (id) => shapeOf(test.intersection(source.readCorners(id, corners)), dimensions);
}

/** Takes over the points, which must be new arrays. */
export function shapeOf(points: number[][], dimensions: Dimensions): Shape {
  if (dimensions === 2) for (const point of points) point.pop();
  const type = points.length === 1 ? 'point' : points.length === 2 ? 'segment' : 'polygon';
  return { type, points };
}
