// Runs in the page, for conformance.test.ts.
import { QueryPool, TreeWorker } from 'boxwood-bvh/worker';
import {
  CGAL_SUITES,
  FLOAT32_SUITES,
  batchFaults,
  batchesOf,
  primitivesOf,
} from '../../support/cgal-vectors.js';

/** Builds each suite's tree in a worker, and queries it both here and in a pool of workers. */
export async function faultsThroughWorkers() {
  const [builder, pool] = [new TreeWorker(), new QueryPool({ size: 2 })];
  const faults = {};
  for (const suite of CGAL_SUITES) {
    const ArrayType = FLOAT32_SUITES.includes(suite) ? Float32Array : Float64Array;
    const tree = await builder.build(primitivesOf(suite, ArrayType));
    const { rays, queryPoints } = batchesOf(suite);
    faults[suite.name] = [
      ...suite.cases.filter(
        ({ query, ids }) => `${tree.intersectedIds(query).sort((a, b) => a - b)}` !== `${ids}`,
      ),
      ...batchFaults(
        suite,
        await pool.castRays(tree, rays),
        await pool.closestPoints(tree, queryPoints),
      ),
    ];
  }
  builder.dispose();
  pool.dispose();
  return faults;
}
