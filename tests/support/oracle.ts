// Brute-force answers that share no code and no method with the library: whether shapes meet is a
// linear feasibility problem, solved by Fourier-Motzkin elimination in integers.

import { Line3, Triangle, Vector3 } from 'three';

const CORNER_COUNTS = { triangles: 3, segments: 2, points: 1 };

/** The corners of every primitive, always three and always in 3D. */
export function cornersOf({ kind, positions, indices, dimensions, count }) {
  const size = CORNER_COUNTS[kind];
  return Array.from({ length: count }, (_, id) =>
    [0, 1, 2].map((corner) => {
      const at = id * size + Math.min(corner, size - 1);
      const first = (indices ? indices[at] : at) * dimensions;
      return [0, 1, 2].map((axis) => (axis < dimensions ? positions[first + axis] : 0));
    }),
  );
}

/** Multiplies every number by one power of two that makes them all integers. */
function integerMaker(numbers) {
  const places = (x) => (Number.isInteger(x) ? 0 : 1 + places(2 * x));
  const shift = Math.max(...numbers.map(places));
  const convert = (x, left) =>
    Number.isInteger(x) ? BigInt(x) << BigInt(left) : convert(2 * x, left - 1);
  return (x = 0) => convert(x, shift);
}

const combine = (a, p, b, q) => a.map((value, at) => value * p + b[at] * q);

/** Rows are [u, v, s, t, 1]. The point is a + u·ab + v·ac; s and t run over the query. */
function constraints(query, corners) {
  const vectors = [...Object.values(query).filter(Array.isArray), ...corners];
  const integer = integerMaker(vectors.flat());
  const vector = (v) => [0, 1, 2].map((axis) => integer(v[axis]));
  const [a, b, c] = corners.map(vector);
  const from = (origin) =>
    vector(origin).map((o, axis) => [b[axis] - a[axis], c[axis] - a[axis], 0n, 0n, a[axis] - o]);
  const less = (p, q) => combine(vector(p), 1n, vector(q), -1n);
  const spanned = (origin, s, t) =>
    from(origin).map(([u, v, , , one], axis) => [u, v, -s[axis], -t[axis], one]);
  const row = (...values) => values.map(BigInt);
  const none = [0n, 0n, 0n];

  const atLeastZero = [row(1, 0, 0, 0, 0), row(0, 1, 0, 0, 0), row(-1, -1, 0, 0, 1)];
  const simplex = [row(0, 0, 1, 0, 0), row(0, 0, 0, 1, 0), row(0, 0, -1, -1, 1)];
  const [zero, more] = {
    line: () => [spanned(query.origin, none, vector(query.direction)), []],
    ray: () => [spanned(query.origin, none, vector(query.direction)), [simplex[1]]],
    segment: () => [spanned(query.a, none, less(query.b, query.a)), simplex],
    triangle: () => [spanned(query.a, less(query.c, query.a), less(query.b, query.a)), simplex],
    plane() {
      const [[x, y, z], normal] = [from(query.point), vector(query.normal)];
      return [[combine(combine(x, normal[0], y, normal[1]), 1n, z, normal[2])], []];
    },
    box: () => [[], [...from(query.min), ...from(query.max).map((r) => r.map((x) => -x))]],
  }[query.type]();
  return [zero, [...atLeastZero, ...more]];
}

function eliminate([zero, atLeastZero], column) {
  const pivot = zero.find((row) => row[column] !== 0n);
  if (pivot) {
    const sign = pivot[column] > 0n ? 1n : -1n;
    const substitute = (row) => combine(row, sign * pivot[column], pivot, -sign * row[column]);
    return [zero.map(substitute), atLeastZero.map(substitute)];
  }
  const below = atLeastZero.filter((row) => row[column] > 0n);
  const above = atLeastZero.filter((row) => row[column] < 0n);
  const paired = below.flatMap((low) =>
    above.map((high) => combine(low, -high[column], high, low[column])),
  );
  return [zero, [...atLeastZero.filter((row) => row[column] === 0n), ...paired]];
}

/** Null if they are apart. Otherwise the least t of a ray or segment, as [numerator, denominator]. */
export function meeting(query, corners) {
  const [zero, atLeastZero] = [0, 1, 2].reduce(eliminate, constraints(query, corners));
  const [equalities, inequalities] = eliminate([zero, atLeastZero], 3);
  if (equalities.some((row) => row[4] !== 0n) || inequalities.some((row) => row[4] < 0n))
    return null;
  return [...atLeastZero, ...zero, ...zero.map((row) => row.map((x) => -x))]
    .filter((row) => row[3] > 0n)
    .map((row) => [-row[4], row[3]])
    .reduce((best, each) => (isBelow(best, each) ? each : best), [0n, 1n]);
}

const isBelow = (a, b) => a[0] * b[1] < b[0] * a[1];

export const meetingIds = (query, all) => [...all.keys()].filter((id) => meeting(query, all[id]));

export function firstHit(query, all, ids = meetingIds(query, all)) {
  const hits = ids.map((id) => ({ id, t: meeting(query, all[id]) }));
  if (hits.length === 0) return null;
  const { id, t } = hits.reduce((best, each) => (isBelow(each.t, best.t) ? each : best));
  const step = query.direction ?? query.b.map((x, axis) => x - query.a[axis]);
  return { id, distance: (Number((t[0] << 200n) / t[1]) / 2 ** 200) * Math.hypot(...step) };
}

/** By three.js, in floating point. The edges are for triangles without area. */
export function distanceTo(point, corners) {
  const from = new Vector3(point[0], point[1], point[2] ?? 0);
  const [a, b, c] = corners.map((corner) => new Vector3(...corner).sub(from));
  const [zero, found] = [new Vector3(), new Vector3()];
  const face = new Triangle(a, b, c);
  const distances = [new Line3(a, b), new Line3(b, c), new Line3(c, a)].map((edge) =>
    edge.distanceSq() > 0
      ? edge.closestPointToPoint(zero, true, found).length()
      : edge.start.length(),
  );
  if (face.getArea() > 0) distances.push(face.closestPointToPoint(zero, found).length());
  return Math.min(...distances);
}

/** Every primitive, nearest first. Distances that agree to 11 digits are taken for ties. */
export function byDistance(point, all) {
  const isTie = (a, b) => Math.abs(a - b) <= 1e-11 * (1 + a);
  return all
    .map((corners, id) => ({ id, distance: distanceTo(point, corners) }))
    .sort((a, b) => (isTie(a.distance, b.distance) ? a.id - b.id : a.distance - b.distance));
}
