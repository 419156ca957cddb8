import { expect, test } from 'vitest';
import { flipSaggingEdges } from '../../src/formats/cad/flip-edges.js';
import { ProductStructure } from '../../src/formats/cad/product-names.js';
import { splitIntoSolids } from '../../src/formats/cad/split-into-solids.js';
import { cubeFaces } from '../cli/files.js';

test('fans across an extruded arc become strips along it', () => {
  const steps = 8;
  const onArc = (step, z) => [Math.cos(step / 20), Math.sin(step / 20), z];
  const range = Array.from({ length: steps + 1 }, (_, step) => step);
  const positions = range.flatMap((step) => [...onArc(step, 0), ...onArc(step, 5)]);
  const fans = (step) => [2 * step, 2 * step + 2, 1, 2 * steps, 2 * step + 3, 2 * step + 1];
  const indices = range.slice(0, -1).flatMap(fans);
  const reaches = () =>
    indices.map((vertex, at) =>
      Math.abs((vertex >> 1) - (indices[at - (at % 3) + ((at + 1) % 3)] >> 1)),
    );
  expect(Math.max(...reaches())).toBe(steps);
  flipSaggingEdges(positions, indices, { first: 0, last: 2 * steps - 1 }, 1e-6);
  expect(Math.max(...reaches())).toBe(1);
});

test('loose faces part where a solid closes, even if the next one shares a face with it', () => {
  const cavity = cubeFaces(1, [2, 0, 0]).map((face) => face.toReversed());
  const open = cubeFaces(2, [4, 0, 0]).slice(1);
  const triangles = [...cubeFaces(), ...cubeFaces(2, [2, 0, 0]), ...cavity, ...open];
  // Neighbouring faces of an IGES file agree only to its digits.
  const positions = triangles.flat(2).map((value, at) => value + 1e-6 * Math.sin(at));
  const indices = triangles.flat().map((_, at) => at);
  const faces = triangles.map((_, at) => ({ first: at, last: at }));
  const runs = splitIntoSolids(positions, indices, faces);
  expect(runs.map((run) => run.length)).toEqual([12, 24, 11]);
});

test("an assembly's parts are named only if its solids fit its structure", () => {
  const product = (id, name) =>
    `#${id}=PRODUCT('${name}','','',(#99));#${id + 1} = PRODUCT_DEFINITION_FORMATION('#1;','',#${id});
    #${id + 2}=PRODUCT_DEFINITION('','',#${id + 1},#99);`;
  const uses = [
    [12, 22],
    [12, 32],
    [12, 22],
  ].map(
    ([parent, child], at) =>
      `#${50 + at}=NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',#${parent},#${child},$);`,
  );
  const structure = new ProductStructure(
    product(10, 'Set') + product(20, "Bob''s") + product(30, 'T\\X2\\00FC\\X0\\r') + uses.join(''),
  );
  expect(structure.partNames('Set', [6, 8, 6])).toEqual(["Bob's", 'Tür', "Bob's"]);
  expect(structure.partNames('Set', [6, 6, 8])).toBeUndefined();
  expect(structure.partNames('Set', [6, 8])).toBeUndefined();
});
