import { points, segments, triangles } from 'boxwood-bvh';
import suites from '../fixtures/cgal-vectors.json' with { type: 'json' };

/** Seeded queries, answered by CGAL 5.5.1 with its exact kernel. */
export const CGAL_SUITES = suites;

/** The suites whose coordinates are all float32 values. */
export const FLOAT32_SUITES = suites.filter(({ positions }) =>
  positions.every((x) => Math.fround(x) === x),
);

export const primitivesOf = ({ primitives, positions, dimensions }, ArrayType = Array) =>
  ({ triangles, segments, points })[primitives]({
    positions: ArrayType.from(positions),
    dimensions,
  });

/** A suite's rays and points, laid out for the batch queries. */
export function batchesOf({ cases, closest }) {
  const rayCases = cases.filter(({ query }) => query.type === 'ray');
  return {
    rayCases,
    rays: rayCases.flatMap(({ query }) => [...query.origin, ...query.direction]),
    queryPoints: closest.flatMap(({ point }) => point),
  };
}

/** Lists the rays and points of a suite whose answers in a batch differ from CGAL's. */
export function batchFaults(suite, hits, nearest) {
  const isOff = (found, expected) => !(Math.abs(found - expected) < 1e-8);
  const wrongRays = batchesOf(suite).rayCases.filter(({ ids, first }, at) => {
    if (ids.length === 0) return hits.ids[at] !== -1;
    return !ids.includes(hits.ids[at]) || (first !== undefined && isOff(hits.distances[at], first));
  });
  return [
    ...wrongRays,
    ...suite.closest.filter(({ distance }, at) => isOff(nearest.distances[at], distance)),
  ];
}
