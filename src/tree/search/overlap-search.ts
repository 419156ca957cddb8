import { Overlap, type Box } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { roundPoint } from '../../geometry/exact-clip.js';
import type { FlatQuery, Query, Shape } from '../../geometry/queries.js';
import { regionOfQuery } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { SphereTest } from '../../geometry/sphere-test.js';
import {
  advance,
  exportVector,
  readDirection,
  readVector,
  subtract,
  type Dimensions,
  type Vec3,
  type VectorLike,
} from '../../geometry/vector.js';
import { BOX, PLANE, SPHERE } from '../../kernel/mailbox.js';
import { required, type CustomPrimitives } from '../primitives/custom-primitives.js';
import type { OnFound, Searchable } from './searchable.js';
import type { Counts, OverlapVisitor, SimpleShape } from './walks.js';

/** Reports the primitives that meet a query, in no order, until `onFound` returns true. */
export class OverlapSearch implements OverlapVisitor {
  private readonly test: RegionTest | SphereTest;
  readonly simple: SimpleShape | undefined;
  private readonly corners = blankCorners();

  constructor(
    private readonly source: Searchable,
    private readonly query: Query,
    readonly counts: Counts | undefined,
    private readonly onFound: OnFound,
  ) {
    this.test =
      query.type === 'sphere'
        ? new SphereTest(query, source.dimensions)
        : new RegionTest(regionOfQuery(query, source.dimensions));
    this.simple = simpleShapeOf(query, source.dimensions);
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
      ? meetsCustom(source.custom, id, this.query)
      : this.test.meets(source.readCorners(id, this.corners));
  }
}

/** The query has been checked. */
function simpleShapeOf(query: Query, dimensions: Dimensions): SimpleShape | undefined {
  const read = (vector: VectorLike): Vec3 =>
    readVector(vector, dimensions, '', undefined, Infinity);
  if (query.type === 'sphere') {
    const { center, radius } = query;
    return { shape: SPHERE, point: read(center), vector: [radius, radius, radius] };
  }
  if (query.type === 'plane') {
    return {
      shape: PLANE,
      point: read(query.point),
      vector: readDirection(query.normal, dimensions, ''),
    };
  }
  if (query.type !== 'box') return undefined;
  const min = read(query.min);
  const size = subtract(read(query.max), min);
  // A 2D box is given depth, so that what lies in it is not also on its faces.
  const vector: Vec3 = [size[0] / 2, size[1] / 2, dimensions === 2 ? Infinity : size[2] / 2];
  return { shape: BOX, point: advance(min, size, 0.5), vector };
}

function meetsCustom(custom: CustomPrimitives, id: number, query: Query): boolean {
  if (custom.intersects) return custom.intersects(id, query);
  if (query.type !== 'sphere') return Boolean(required(custom, 'intersection')(id, query));
  const center = Array.from(query.center);
  const closest = required(custom, 'closestPoint')(id, [...center]);
  return Math.hypot(...center.map((value, axis) => value - closest[axis])) <= query.radius;
}

/** A function that constructs what a primitive shares with the query, which it is known to meet. */
export function shapeMaker(source: Searchable, query: FlatQuery): (id: number) => Shape | null {
  const { custom, dimensions } = source;
  if ((query as Query).type === 'sphere') {
    throw new TypeError('What a sphere cuts from a primitive is not flat: ask for ids instead');
  }
  if (custom) return (id) => required(custom, 'intersection')(id, query);

  const test = new RegionTest(regionOfQuery(query, dimensions));
  const corners = blankCorners();
  return (id) => {
    const points = test
      .clip(source.readCorners(id, corners))
      .map((point) => exportVector(roundPoint(point), dimensions));
    const type = points.length === 1 ? 'point' : points.length === 2 ? 'segment' : 'polygon';
    return { type, points };
  };
}
