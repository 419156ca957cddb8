// Every query but the sphere is an intersection of planes and half-spaces. This file says which,
// in terms of the caller's own numbers, so that a float64 filter and an exact clipper can both
// read the one description.

import { boxAround, type Box } from './box.js';
import type { Corners } from './corners.js';
import type { BoxQuery, ConvexQuery, FlatQuery } from './queries.js';
import { endsOf, windingOf } from './span.js';
import {
  MAX_COORDINATE,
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
export type Arrow = [from: Vec3, to: Vec3];

/** The function `n · (x - point) + constant`, where n is `arrow`, or `arrow × across`. */
export interface Wall {
  point: Vec3;
  arrow: Arrow;
  across: Arrow | null;
  constant: number;
}

export interface Region {
  /** Walls that are zero throughout the region. The plane z = 0 of 2D data is left out. */
  on: Wall[];
  /** Walls that are zero or more throughout the region. */
  within: Wall[];
  bounds: Box | null;
  /** The region is all of `bounds`. */
  isBox: boolean;
  /** Some points of the region. Meshes that touch tend to share these. */
  corners: Vec3[];
}

const ZERO: Vec3 = [0, 0, 0];
const AXES: Arrow[] = [
  [ZERO, [1, 0, 0]],
  [ZERO, [0, 1, 0]],
  [ZERO, [0, 0, 1]],
];

/** The unit vector along an axis, pointing the way of `sign`. */
const axisArrow = (axis: number, sign: number): Arrow =>
  sign > 0 ? AXES[axis] : [AXES[axis][1], ZERO];

function wall(point: Vec3, arrow: Arrow, across: Arrow | null = null, constant = 0): Wall {
  return { point, arrow, across, constant };
}

function region(on: Wall[], within: Wall[], corners: Vec3[] = []): Region {
  return { on, within, bounds: corners.length ? boxAround(corners) : null, isBox: false, corners };
}

export function regionOfQuery(query: FlatQuery, dimensions: Dimensions): Region {
  const point = (source: VectorLike, name: string): Vec3 =>
    readVector(source, dimensions, `The ${query.type}'s ${name}`);
  const direction = (source: VectorLike, name: string): Arrow => [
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
    case 'plane':
      return region([wall(point(query.point, 'point'), direction(query.normal, 'normal'))], []);
    case 'box':
      return regionOfBox(query, dimensions);
    case 'convex':
      return regionOfConvex(query, dimensions);
    default:
      throw new TypeError(`"${String((query as { type: unknown }).type)}" is not a type of query`);
  }
}

export function regionOfRay(origin: Vec3, along: Arrow, dimensions: Dimensions): Region {
  const step = subtract(along[1], along[0]);
  const axis = dominantAxis(step);
  const others = dimensions === 2 ? [2] : [(axis + 1) % 3, (axis + 2) % 3];
  return region(
    others.map((other) => wall(origin, along, AXES[other])),
    [wall(origin, axisArrow(axis, step[axis]))],
  );
}

/** A triangle, or the segment or point that it covers if it has no area. */
export function regionOfCorners(corners: Corners, dimensions: Dimensions): Region {
  const winding = windingOf(corners);
  if (winding) {
    const [a, b, c] = corners;
    const up = axisArrow(winding.axis, winding.sign);
    const edges = [wall(a, up, [a, b]), wall(b, up, [b, c]), wall(c, up, [c, a])];
    return region(dimensions === 2 ? [] : [wall(a, [a, b], [a, c])], edges, corners);
  }
  const [start, end] = endsOf(corners);
  if (!end) {
    const planes = AXES.slice(0, dimensions).map((axis) => wall(start, axis));
    return region(planes, [], corners);
  }
  const forward = regionOfRay(start, [start, end], dimensions);
  const [tail, head] = forward.within[0].arrow;
  return region(forward.on, [forward.within[0], wall(end, [head, tail])], corners);
}

function regionOfBox(query: BoxQuery, dimensions: Dimensions): Region {
  const min = readVector(query.min, dimensions, "The box's min", blankVector(), Infinity);
  const max = readVector(query.max, dimensions, "The box's max", blankVector(), Infinity);
  // Nothing lies this far out, so a finite wall there stands for an infinite one.
  const finite = (value: number): number =>
    Math.min(Math.max(value, -2 * MAX_COORDINATE), 2 * MAX_COORDINATE);
  const within: Wall[] = [];
  for (let axis = 0; axis < dimensions; axis++) {
    within.push(
      wall(ZERO, axisArrow(axis, 1), null, -finite(min[axis])),
      wall(ZERO, axisArrow(axis, -1), null, finite(max[axis])),
    );
  }
  return { on: [], within, bounds: { min, max }, isBox: true, corners: [] };
}

function regionOfConvex({ planes }: ConvexQuery, dimensions: Dimensions): Region {
  const within = planes.map(({ normal, constant }, index) => {
    if (!Number.isFinite(constant)) {
      throw new RangeError(`The constant of plane ${index} is ${constant}: it must be finite`);
    }
    const arrow: Arrow = [ZERO, readVector(normal, dimensions, `The normal of plane ${index}`)];
    return wall(ZERO, arrow, null, constant);
  });
  return region([], within);
}
