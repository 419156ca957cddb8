import type { Box, Overlap } from './box.js';
import { CapsuleTest } from './collision/capsule-test.js';
import type { Corners } from './corners.js';
import type { OverlapShape, SweptShape } from './culling-shape.js';
import type { Query } from './queries.js';
import { regionOfQuery } from './region.js';
import { RegionTest } from './region-test.js';
import { SphereTest } from './sphere-test.js';
import type { Dimensions, Vec3 } from './vector.js';

/** Decides exactly which primitives meet a query shape. */
export interface ShapeTest {
  /** May answer `Crossing` for any box. The other two answers must be certain. */
  locate(box: Box): Overlap;
  meets(corners: Corners): boolean;
  /** The query as a shape that the kernel knows, if it is one. */
  readonly cullingShape?: OverlapShape | SweptShape;
  /** For a curved shape: tests a custom primitive that offers only its closest point to a point. */
  meetsByClosestPoint?(closestPoint: (point: Vec3) => Vec3): boolean;
}

/** Checks a query and returns its test. A new curved shape needs one case here. */
export function shapeTestOf(query: Query, dimensions: Dimensions): ShapeTest {
  switch (query.type) {
    case 'sphere':
      return new SphereTest(query, dimensions);
    case 'capsule':
      return new CapsuleTest().read(query, dimensions);
    default:
      return new RegionTest(regionOfQuery(query, dimensions));
  }
}
