import { expect, test } from 'vitest';
import { Polytope } from '../../src/analysis/clash/polytope.js';
import { plus, randomVectors } from '../support/shapes.js';

// The rounded triangles of a flat face cut a cell like this. Its corners once multiplied without end.
test("cuts that nearly coincide keep a cell to Euler's formula", () => {
  const margin = 1e-8;
  for (let seed = 1; seed <= 20; seed++) {
    const random = randomVectors(seed);
    let cell = Polytope.fromBox({ min: [-1, -1, -1], max: [1, 1, 1] });
    for (let cut = 0; cut < 60; cut++) {
      const normal = plus([0, 0, 1], random(2 * margin));
      cell = cell.clip({ point: [0, 0, (cut * margin) / 20], normal }, margin);
      expect(cell.corners.length).toBe(2 * cell.planes().length - 4);
    }
  }
});
