// Every flat query is an intersection of planes and half-spaces. This file lists those planes
// in terms of the caller's own numbers, so that a float64 filter and an exact clipper can both
// read the one description.

import { boxAround, type Box } from './box.js';
import type { Corners } from './corners.js';
import type { OverlapShape } from './culling-shape.js';
import type { BoxQuery, ConvexQuery, FlatQuery } from './queries.js';
import { endsOf, windingOf } from './span.js';
import {
  MAX_COORDINATE,
  advance,
  blankVector,
  dominantAxis,
  readDirection,
  readVector,
  subtract,
  type Dimensions,
  type Vec3,
  type VectorLike,
} from './vector.js';

/** The vector `to - from`, left unevaluated because subtracting would round it. */
export type Difference = [from: Vec3, to: Vec3];

/** The function `n · (x - point) + constant`, where n is `vector`, or `vector × across`. */
export interface PlaneEquation {
  point: Vec3;
  vector: Difference;
  across: Difference | null;
  constant: number;
}

export interface Region {
  /** Planes whose function is zero throughout the region. The plane z = 0 of 2D data is left out. */
  on: PlaneEquation[];
  /** Half-spaces: planes whose function is zero or more throughout the region. */
  within: PlaneEquation[];
  bounds: Box | null;
  /** The region is all of `bounds`. */
  isBox: boolean;
  /** Some points of the region. Meshes that touch tend to share these. */
  corners: Vec3[];
  cullingShape?: OverlapShape;
}

const ZERO: Vec3 = [0, 0, 0];
const AXES: Difference[] = [
  [ZERO, [1, 0, 0]],
  [ZERO, [0, 1, 0]],
  [ZERO, [0, 0, 1]],
];

/** The unit vector along an axis, pointing the way of `sign`. */
const axisVector = (axis: number, sign: number): Difference =>
  sign > 0 ? AXES[axis] : [AXES[axis][1], ZERO];

function plane(
  point: Vec3,
  vector: Difference,
  across: Difference | null = null,
  constant = 0,
): PlaneEquation {
  return { point, vector, across, constant };
}

function region(on: PlaneEquation[], within: PlaneEquation[], corners: Vec3[] = []): Region {
  return { on, within, bounds: corners.length ? boxAround(corners) : null, isBox: false, corners };
}

export function regionOfQuery(query: FlatQuery, dimensions: Dimensions): Region {
  const point = (source: VectorLike, name: string): Vec3 =>
    readVector(source, dimensions, `The ${query.type}'s ${name}`);
  const direction = (source: VectorLike, name: string): Difference => [
    ZERO,
    readDirection(source, dimensions, `The ${query.type}'s ${name}`),
  ];

  switch (query.type) {
    case 'ray':
    case 'line': {
      const origin = point(query.origin, 'origin');
      const { on, within } = regionOfRay(
        origin,
        direction(query.direction, 'direction'),
        dimensions,
      );
      return region(on, query.type === 'ray' ? within : []);
    }
    case 'segment': {
      const b = point(query.b, 'b');
      return regionOfCorners([point(query.a, 'a'), b, b], dimensions);
    }
    case 'triangle':
      return regionOfCorners(
        [point(query.a, 'a'), point(query.b, 'b'), point(query.c, 'c')],
        dimensions,
      );
    case 'plane': {
      const position = point(query.point, 'point');
      const normal = direction(query.normal, 'normal');
      const cullingShape: OverlapShape = { type: 'plane', position, vector: normal[1] };
      return { ...region([plane(position, normal)], []), cullingShape };
    }
    case 'box':
      return regionOfBox(query, dimensions);
    case 'convex':
      return regionOfConvex(query, dimensions);
    default:
      throw new TypeError(`"${String((query as { type: unknown }).type)}" is not a type of query`);
  }
}

export function regionOfRay(origin: Vec3, along: Difference, dimensions: Dimensions): Region {
  const step = subtract(along[1], along[0]);
  const axis = dominantAxis(step);
  const others = dimensions === 2 ? [2] : [(axis + 1) % 3, (axis + 2) % 3];
  return region(
    others.map((other) => plane(origin, along, AXES[other])),
    [plane(origin, axisVector(axis, step[axis]))],
  );
}

/** A triangle, or the segment or point that it covers if it has no area. */
export function regionOfCorners(corners: Corners, dimensions: Dimensions): Region {
  const winding = windingOf(corners);
  if (winding) {
    const [a, b, c] = corners;
    const up = axisVector(winding.axis, winding.sign);
    const edges = [plane(a, up, [a, b]), plane(b, up, [b, c]), plane(c, up, [c, a])];
    return region(dimensions === 2 ? [] : [plane(a, [a, b], [a, c])], edges, corners);
  }
  const [start, end] = endsOf(corners);
  if (!end) {
    const planes = AXES.slice(0, dimensions).map((axis) => plane(start, axis));
    return region(planes, [], corners);
  }
  const forward = regionOfRay(start, [start, end], dimensions);
  const [tail, head] = forward.within[0].vector;
  return region(forward.on, [forward.within[0], plane(end, [head, tail])], corners);
}

function regionOfBox(query: BoxQuery, dimensions: Dimensions): Region {
  const min = readVector(query.min, dimensions, "The box's min", blankVector(), Infinity);
  const max = readVector(query.max, dimensions, "The box's max", blankVector(), Infinity);
  // Nothing lies this far out, so a finite plane there stands for an infinite one.
  const finite = (value: number): number =>
    Math.min(Math.max(value, -2 * MAX_COORDINATE), 2 * MAX_COORDINATE);
  const within: PlaneEquation[] = [];
  for (let axis = 0; axis < dimensions; axis++) {
    within.push(
      plane(ZERO, axisVector(axis, 1), null, -finite(min[axis])),
      plane(ZERO, axisVector(axis, -1), null, finite(max[axis])),
    );
  }
  const size = subtract(max, min);
  // A 2D box is given infinite depth, or everything in it would also lie on its faces.
  const vector: Vec3 = [size[0] / 2, size[1] / 2, dimensions === 2 ? Infinity : size[2] / 2];
  const cullingShape: OverlapShape = { type: 'box', position: advance(min, size, 0.5), vector };
  return { on: [], within, bounds: { min, max }, isBox: true, corners: [], cullingShape };
}

function regionOfConvex({ planes }: ConvexQuery, dimensions: Dimensions): Region {
  const within = planes.map(({ normal, constant }, index) => {
    if (!Number.isFinite(constant)) {
      throw new RangeError(`The constant of plane ${index} is ${constant}: it must be finite`);
    }
    const vector: Difference = [
      ZERO,
      readVector(normal, dimensions, `The normal of plane ${index}`),
    ];
    return plane(ZERO, vector, null, constant);
  });
  return region([], within);
}
