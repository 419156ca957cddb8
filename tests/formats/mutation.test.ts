import { FileError, readMaterials } from 'boxwood-bvh/formats';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binaryStl, bytesOf, ply, read } from './reading.js';

// prettier-ignore
const CORNERS = [[0, 0, 0], [4, 0, 0], [1, 1, 0], [0, 4, 0], [-1, 2, 0]];
const ELEMENTS = {
  vertex: { properties: 'float x, double y, float z', rows: CORNERS },
  face: { properties: 'list uchar int vertex_indices', rows: [[[0, 1, 2, 3, 4]], [[0, 1, 2]]] },
  tristrips: { properties: 'list int int vertex_indices', rows: [[[0, 1, 2, 3, -1, 1, 2, 4]]] },
};
const FACET =
  'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1e0 0\nendloop\nendfacet\n';
const SAMPLES = {
  'a.obj':
    bytesOf(`mtllib a.mtl\n${CORNERS.map((corner) => `v ${corner.join(' ')} 1 0 0\n`).join('')}
    vt 0 1\nvn 0 0 1\ng a\ns 1\nusemtl b\nf 1/1/1 2//1 3/1 \\\n4 5\nf -1 -2 -3 -4\nl 1 2 3\np 1 # end`),
  'text.stl': bytesOf(`solid a\n${FACET}${FACET}endsolid a\n`),
  'binary.stl': binaryStl([CORNERS.slice(0, 3), CORNERS.slice(2)], { header: 'COLOR=abcd' }),
  'text.ply': ply('ascii', ELEMENTS),
  'little.ply': ply('binary_little_endian', ELEMENTS),
  'big.ply': ply('binary_big_endian', ELEMENTS),
};

const awkward = fc.constantFrom(
  ...'- / \\ \\\n \r \n # e 0 nan 1e999 4294967295 99999999999'.split(' '),
  ' ',
);
const edit = fc.record({
  at: fc.noBias(fc.nat()),
  remove: fc.constantFrom(0, 0, 1, 1, 1, 4, 20, Infinity),
  insert: fc.oneof(awkward.map(bytesOf), fc.uint8Array({ maxLength: 4 })),
});

function mutationsOf(sample) {
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const bytes = [...sample];
    for (const { at, remove, insert } of edits) bytes.splice(at % bytes.length, remove, ...insert);
    return Uint8Array.from(bytes);
  });
}

function expectSound({ parts }) {
  expect(parts.length).toBeGreaterThan(0);
  for (const {
    kind,
    origin,
    positions,
    indices,
    faces,
    normals = [],
    uvs = [],
    colors = [],
  } of parts) {
    expect(indices.length).toBe(faces.length * { triangles: 3, segments: 2, points: 1 }[kind]);
    expect(Math.max(...indices)).toBe(positions.length / 3 - 1);
    expect([...origin, ...positions, ...normals, ...uvs, ...colors].every(Number.isFinite)).toBe(
      true,
    );
  }
}

test.each(Object.keys(SAMPLES))(
  'mutated %s gives a mesh or a clear error (seed 7)',
  async (name) => {
    const outcomes = new Set();
    const property = fc.asyncProperty(mutationsOf(SAMPLES[name]), async (bytes) => {
      const result = await read(name, bytes).catch((error) => error);
      outcomes.add(result instanceof Error);
      if (!(result instanceof Error)) return expectSound(result);
      expect(result).toBeInstanceOf(FileError);
      expect(result.message).not.toMatch(/undefined/);
    });
    await fc.assert(property, { seed: 7, numRuns: 1500 });
    expect(outcomes.size).toBe(2);
  },
);

test('a mutated MTL gives materials (seed 7)', async () => {
  const sample = bytesOf('newmtl a\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 1 -clamp on a b.png\n');
  const property = fc.asyncProperty(mutationsOf(sample), async (bytes) => {
    fc.pre(bytes.length > 0);
    const { materials } = await readMaterials(bytes, { name: 'a.mtl' });
    expect(JSON.stringify(materials)).not.toContain('null');
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});
