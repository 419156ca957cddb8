import type { Box, Overlap } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import type { FlatQuery, Query } from '../../geometry/queries.js';
import { RegionTest } from '../../geometry/region-test.js';
import { shapeTestOf, type ShapeTest } from '../../geometry/shape-test.js';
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
  private readonly scratch = blankCorners();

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
      : this.test.meets(source.readCorners(id, this.scratch));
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
