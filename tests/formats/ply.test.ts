import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { areaOf, cornerValues, ply, primitivesOf, read, vectorArea } from './reading.js';

// prettier-ignore
const SQUARE = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]];
const vertex = { properties: 'float x, float y, float z', rows: SQUARE };
const INDICES = 'list uchar int vertex_indices';
const face = { properties: INDICES, rows: [[[0, 1, 3, 2]], [[0, 1, 2]]] };

describe.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('%s', (encoding) => {
  const readPly = (...args) => read('a.ply', ply(encoding, ...args));

  test('polygons, between unknown elements and properties', async () => {
    const file = await readPly({
      camera: { properties: 'list uchar double matrix, short id', rows: [[[1, 2, 3], -4]] },
      vertex: {
        properties: 'float z, short quality, float y, float x',
        rows: SQUARE.map(([x, y, z]) => [z, 7, y, x]),
      },
      face,
      edge: { properties: 'int vertex1, int vertex2', rows: [[0, 3]] },
    });
    expect([...file.parts[0].faces]).toEqual([0, 0, 1]);
    expect(primitivesOf(file)[2]).toEqual(SQUARE.slice(0, 3));
    expect(primitivesOf(file, 'segments')).toEqual([[SQUARE[0], SQUARE[3]]]);
    expect(file.warnings).toEqual([]);
  });

  test('triangle strips keep one winding, however long their list', async () => {
    const strip = [0, 1, 2, 3, -1];
    // In binary, longer than the 2 MB that are read at a time.
    const repeats = encoding === 'binary_big_endian' ? 110_000 : 3;
    const rows = [[Array(repeats).fill(strip).flat()]];
    const file = await readPly({
      vertex,
      tristrips: { properties: 'list int int vertex_indices', rows },
    });
    const areas = primitivesOf(file).map((corners) => vectorArea(corners)[2]);
    expect([areas.length, ...new Set(areas)]).toEqual([2 * repeats, 0.5]);
  });

  test('a strip of unsigned indices restarts too', async () => {
    const rows = [[[0, 1, 2, 2 ** 32 - 1, 1, 3, 2]]];
    const tristrips = { properties: 'list int uint vertex_indices', rows };
    expect(areaOf(await readPly({ vertex, tristrips }))).toBe(1);
  });

  test('doubles far from zero', async () => {
    const rows = SQUARE.map(([x, y]) => [500000.1 + x / 10, 5000000.1 + y / 10, 12.5]);
    const file = await readPly({
      vertex: { properties: 'double x, double y, double z', rows },
      face,
    });
    expect(areaOf(file)).toBeCloseTo(0.015, 8);
  });

  test('a coloured point cloud', async () => {
    const properties = `${vertex.properties}, uchar red, uchar green, uchar blue`;
    const file = await readPly({
      vertex: { properties, rows: SQUARE.map((row) => [...row, 255, 0, 51]) },
      face: { properties: INDICES, rows: [] },
    });
    expect(primitivesOf(file, 'points').flat()).toEqual(SQUARE);
    expect(cornerValues(file.parts[0], 'colors')[3]).toEqual([1, 0, Math.fround(0.2)]);
  });

  test('colours and texture coordinates of faces', async () => {
    const properties = `${INDICES}, list uchar float texcoord, uchar red, uchar green, uchar blue`;
    const rows = [[[0, 1, 2], [0, 0, 1, 0, 0, 1], 0, 255, 0]];
    const file = await readPly({ vertex, face: { properties, rows } }, [
      'TextureFile  My skin.jpg ',
    ]);
    expect(cornerValues(file.parts[0], 'uvs').flat()).toEqual(rows[0][1]);
    expect(cornerValues(file.parts[0], 'colors')[2]).toEqual([0, 1, 0]);
    expect(file.parts[0].materials).toEqual([{ name: 'My skin.jpg', start: 0, count: 1 }]);
  });

  test('refusals name the place', async () => {
    const place = encoding === 'ascii' ? 'line 14' : 'byte \\d+';
    const stray = readPly({ vertex, face: { properties: INDICES, rows: [[[0, 1, 4]]] } });
    await expect(stray).rejects.toThrow(new RegExp(`a.ply, ${place}: vertex 4 of 4`));

    const text = ply(encoding, { vertex, face }).toString('latin1');
    const edited = (from, to) => read('a.ply', Buffer.from(text.replace(from, to), 'latin1'));
    await expect(edited('face 2', 'face 3')).rejects.toThrow(/counts 3 of "face".* ends after 2/);
    await expect(edited('vertex 4', 'vertex 4000000000')).rejects.toThrow(/line 3: .* room for/);
    await expect(edited('float y', 'real y')).rejects.toThrow(/line 5: "real" is not a PLY type/);
    await expect(edited('property float y', '>property float y')).rejects.toThrow(/line 5/);
    await expect(edited('end_header', '')).rejects.toThrow(/end_header/);
    expect((await edited('face 2', 'face 1')).warnings.join()).toMatch(/beyond the header's/);
  });
});

test('comments in and after the body of a text are skipped', async () => {
  const text = readFileSync(new URL('small/comment-in-body.ply', import.meta.url), 'utf8');
  for (const content of [text, `${text}COMMENT\n# the end\n`]) {
    const file = await read('a.ply', content);
    expect(primitivesOf(file).join()).toBe('0,0,0,3,0,0,0,3,0');
    expect(file).toMatchObject({ warnings: [], leftOut: [] });
  }
});
