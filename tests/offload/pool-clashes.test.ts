import { clashes } from 'boxwood-bvh/analysis';
import { QueryPool } from 'boxwood-bvh/worker';
import { expect, onTestFinished, test } from 'vitest';
import { block, sceneOf } from '../analysis/solids.js';

test('a pool finds the clashes that one thread finds', async () => {
  const pool = new QueryPool({ size: 1 });
  onTestFinished(() => pool.dispose());
  const scene = sceneOf(block(), block([0, 0, 0.9], [1, 1, 2]), block([0, 0, 1.7], [1, 1, 3]));
  const found = await pool.clashes(scene, { tolerance: 0.2 });
  expect(found.map(({ parts }) => parts)).toEqual([[1, 2]]);
  expect(found).toEqual(clashes(scene, { tolerance: 0.2 }));
  await expect(pool.clashes(scene, { tolerance: -1 })).rejects.toThrow('must be a length');
});
