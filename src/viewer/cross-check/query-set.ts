import { MathUtils, Vector3 } from 'three';

export const KINDS = ['rays', 'points'] as const;
export type QueryKind = (typeof KINDS)[number];
export type ByKind<Value> = Record<QueryKind, Value>;

/** Six numbers for a ray, its origin first, and three for a point. */
export type QuerySet = ByKind<Float64Array>;
export const STRIDES: ByKind<number> = { rays: 6, points: 3 };
export const COUNTS: ByKind<number> = { rays: 10_000, points: 2_000 };

const SEED = 1;

/**
 * The same queries on every run, for a box with these sides centred on zero. Rays start on a
 * sphere around it and aim into it; points lie in and just around it.
 */
export function seededQueries(sides: Vector3): QuerySet {
  MathUtils.seededRandom(SEED);
  const random = (): number => MathUtils.seededRandom();
  const within = (size: Vector3): Vector3 =>
    new Vector3(random(), random(), random()).subScalar(0.5).multiply(size);
  const diagonal = sides.length() || 1;

  const rays = Array.from({ length: COUNTS.rays }, () => {
    const [polar, around] = [Math.acos(2 * random() - 1), 2 * Math.PI * random()];
    const origin = new Vector3().setFromSphericalCoords(diagonal, polar, around);
    return [...origin, ...within(sides).sub(origin).normalize()];
  });
  const padded = sides.clone().addScalar(diagonal / 10);
  const points = Array.from({ length: COUNTS.points }, () => [...within(padded)]);
  return { rays: new Float64Array(rays.flat()), points: new Float64Array(points.flat()) };
}

/** The same queries about a box centred on `centre`. */
export function movedTo(centre: Vector3, queries: QuerySet): QuerySet {
  const move = (kind: QueryKind): Float64Array =>
    queries[kind].map((value, at) => {
      const place = at % STRIDES[kind];
      return place < 3 ? value + centre.getComponent(place) : value;
    });
  return { rays: move('rays'), points: move('points') };
}
