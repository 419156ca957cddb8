// Distances between shapes by three.js and by searching along lines. They share no method with the library.

import { distanceTo, meeting } from './oracle.js';
import { minus, plus, scaled } from './shapes.js';

const in3d = (vector) => [vector[0], vector[1], vector[2] ?? 0];

/** Where a convex function is least on an interval, by golden-section search. */
export function minimise(valueAt, low, high, steps = 70) {
  const ratio = (Math.sqrt(5) - 1) / 2;
  let [left, right] = [high - ratio * (high - low), low + ratio * (high - low)];
  let [atLeft, atRight] = [valueAt(left), valueAt(right)];
  for (let step = 0; step < steps; step++) {
    if (atLeft <= atRight) {
      [high, right, atRight] = [right, left, atLeft];
      left = high - ratio * (high - low);
      atLeft = valueAt(left);
    } else {
      [low, left, atLeft] = [left, right, atRight];
      right = low + ratio * (high - low);
      atRight = valueAt(right);
    }
  }
  return { at: left, value: atLeft };
}

export function moved(shape, shift) {
  const entries = Object.entries(shape);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, Array.isArray(value) ? plus(value, shift) : value]),
  );
}

/** The distance from a sphere's or a capsule's surface to a primitive. It is negative for an overlap. */
export function gapOf({ center, a = center, b = center, radius }, corners) {
  if (center) return distanceTo(center, corners) - radius;
  return minimise((s) => distanceTo(plus(a, scaled(minus(b, a), s)), corners), 0, 1).value - radius;
}

/** Whether a shape, grown by `margin` on all sides, meets a primitive. */
export function meetsGrown(shape, margin, corners) {
  if (shape.type !== 'box') return gapOf(shape, corners) <= margin;
  const grow = (bound, sign) =>
    in3d(bound).map((x, axis) => (axis < bound.length ? x + sign * margin : sign));
  return (
    meeting({ type: 'box', min: grow(shape.min, -1), max: grow(shape.max, 1) }, corners) !== null
  );
}

/** Whether a shape, grown by `margin`, meets a primitive anywhere on its way to `far`. */
export function meetsOnPath(shape, margin, unit, far, corners) {
  if (shape.type !== 'box') {
    return (
      minimise((t) => gapOf(moved(shape, scaled(unit, t)), corners), 0, far, 55).value <= margin
    );
  }
  // The box meets the triangle on its way if it meets, at its start, the prism behind the triangle.
  const [a, b, c] = corners;
  const [d, e, f] = corners.map((corner) => minus(corner, scaled(in3d(unit), far)));
  const faces = [
    [a, b, c],
    [d, e, f],
    [a, b, d],
    [b, d, e],
    [b, c, e],
    [c, e, f],
    [c, a, f],
    [a, f, d],
  ];
  const centre = in3d(scaled(plus(shape.min, shape.max), 0.5));
  const path = { type: 'segment', a: centre, b: plus(centre, scaled(in3d(unit), far)) };
  return meeting(path, corners) !== null || faces.some((face) => meetsGrown(shape, margin, face));
}
