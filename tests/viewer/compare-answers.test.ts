import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { seededQueries } from '../../src/viewer/cross-check/query-set.js';
import { ReferenceQueries } from '../../src/viewer/cross-check/reference-queries.js';
import { compareAnswers } from '../../src/viewer/cross-check/compare-answers.js';

test('brute force is asked only about mismatches, and can overrule the majority', async () => {
  const truth = [1, Infinity, 3, 4];
  const paths = [
    [1, Infinity, 3, 4],
    [1.0001, Infinity, Infinity, NaN],
    [1, Infinity, Infinity, 4],
  ];
  const asked = [];
  const outcome = await compareAnswers(
    paths,
    0.001,
    async (query) => (asked.push(query), truth[query]),
  );
  expect(asked).toEqual([2, 3]);
  expect(outcome).toEqual({ mismatches: 2, unchecked: 0, wrong: [0, 2, 1] });
});

test('brute force gives the closed forms for a plane', () => {
  const reference = new ReferenceQueries();
  const queries = seededQueries(new Vector3(1, 1, 1));
  reference.prepare(new Float64Array([-1e4, -1e4, 0, 1e4, -1e4, 0, 0, 1e4, 0]), queries);
  for (let query = 0; query < 50; query++) {
    const along = -queries.rays[6 * query + 2] / queries.rays[6 * query + 5];
    expect(reference.bruteForce('rays', query)).toBeCloseTo(along > 0 ? along : Infinity, 6);
    expect(reference.bruteForce('points', query)).toBeCloseTo(
      Math.abs(queries.points[3 * query + 2]),
      6,
    );
  }
});
