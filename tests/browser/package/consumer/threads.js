// Nothing is disposed of, so the process ends only if idle workers let it.
import { triangles } from 'boxwood-bvh';
import { QueryPool, TreeWorker } from 'boxwood-bvh/worker';

const tree = await new TreeWorker().build(triangles({ positions: [0, 0, 0, 4, 0, 0, 0, 4, 0] }));
const pool = new QueryPool({ idleMilliseconds: 1e6 });
console.log((await pool.castRays(tree, [1, 1, 7, 0, 0, -1])).distances[0]);
