import { readFileSync } from 'node:fs';
import { readMaterials, readMesh } from 'boxwood-bvh/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { areaOf, bytesOf, cornerValues, primitivesOf, read, vectorArea } from './reading.js';

const small = (name) => read(name, readFileSync(new URL(`small/${name}`, import.meta.url)));
const obj = (text, options) => read('a.obj', text, options);
const VERTICES = 'v 0 0 0\nv 2 0 0\nv 0 1 0\n';
// prettier-ignore
const TRIANGLE = [[0, 0, 0], [2, 0, 0], [0, 1, 0]];

describe('one triangle, as people save it', () => {
  test.each(['bom.obj', 'cr-only.obj', 'number-forms.obj'])('%s', async (name) => {
    expect(primitivesOf(await small(name))).toEqual([TRIANGLE]);
  });

  test.each(
    Object.entries({
      'every face form': `${VERTICES}vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1`,
      'negative indices': `${VERTICES}f -3 -2 -1\nv 9 9 9`,
      'a face before its vertices': `f 1 2 3\n${VERTICES}`,
      'trailing comments': 'v 0 0 0 # a\nv 2 0 0#b\nv 0 1 0\nf 1 2 3# c',
      'continued lines': 'v 0 0 \\\r\n 0\r\nv 2 0 0\r\nv 0 1 0\r\nf 1\\\r\n2 \\ \r\n3 \\',
      'a comment that ends in a backslash': `# from C:\\models\\\n${VERTICES}f 1 2 3`,
      'tabs and capitals': 'V\t0\t0\t0\n\tv 2 0 0 \nv 0 1 0\nF 1 2 3\n\x1a',
      'two files joined, each with a byte order mark':
        '\ufeffv 0 0 0\n\ufeffv 2 0 0\nv 0 1 0\nf 1 2 3',
      'padding with zero bytes': `${VERTICES}f 1 2 3\n\0\0\0`,
    }),
  )('%s', async (_, text) => {
    const file = await obj(text);
    expect(primitivesOf(file)).toEqual([TRIANGLE]);
    expect(file.warnings).toEqual([]);
  });
});

test('numbers are those that JavaScript reads, in any notation', async () => {
  const number = fc.double({ min: -1e25, max: 1e25, noNaN: true });
  const property = fc.asyncProperty(number, fc.integer({ min: 1, max: 30 }), async (x, digits) => {
    for (const text of [String(x), x.toExponential(digits), x.toFixed(digits)]) {
      // A lone point is its own origin, and so comes back in float64.
      const [[[parsed]]] = primitivesOf(await obj(`v ${text} 0 0`), 'points');
      expect(Math.abs(parsed - Number(text))).toBeLessThanOrEqual(Math.abs(x) * 2 ** -49);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

describe('polygons', () => {
  test('a dart is cut along its inner diagonal', async () => {
    expect(areaOf(await small('dart.obj'))).toBe(4);
  });

  test('a star-shaped polygon in any plane keeps its area and winding', async () => {
    const radii = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 4, maxLength: 30 });
    const property = fc.asyncProperty(radii, fc.nat(2), fc.boolean(), async (rs, axis, flip) => {
      const step = ((flip ? -2 : 2) * Math.PI) / rs.length;
      const vertices = rs.map((r, at) => {
        const planar = [0, r * Math.cos(at * step), r * Math.sin(at * step)];
        return `v ${[0, 1, 2].map((i) => planar[(i + 3 - axis) % 3]).join(' ')}\n`;
      });
      const file = await obj(`${vertices.join('')}f ${rs.map((_, at) => at + 1).join(' ')}`);
      const signed = rs.reduce((sum, r, at) => sum + (r * rs.at(at - 1) * Math.sin(step)) / 2, 0);
      const areas = primitivesOf(file).map((corners) => vectorArea(corners)[axis]);
      expect(areas).toHaveLength(rs.length - 2);
      expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(signed, 3);
      expect(areaOf(file)).toBeCloseTo(Math.abs(signed), 3);
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test('corners on a straight edge are kept, so that neighbours still meet', async () => {
    const vertices = 'v 0 0 0\nv 1 0 0\nv 2 0 0\nv 3 0 0\nv 3 1 0\nv 0 1 0\n';
    const file = await obj(`${vertices}f 1 2 3 4 5 6`);
    expect([file.parts[0].faces.length, file.parts[0].positions.length / 3]).toEqual([4, 6]);
    expect(areaOf(file)).toBe(3);
  });
});

describe('structure', () => {
  const text = `mtllib my parts.mtl other.mtl\n${VERTICES}v 2 1 0
    o Left wing\nusemtl Material #25 # comment\nf 1 2 4 3\nl 1 2 3\nusemtl b\nf 1 2 3
    o Right\nf 2 4 3\np 1 2
    o Left wing\nusemtl Material #25\nf 3 2 1`;

  test('parts, materials and original faces', async () => {
    const { parts, materialLibraries } = await obj(text);
    expect(materialLibraries).toEqual(['my parts.mtl', 'other.mtl']);
    expect(parts.map(({ name, kind, faces }) => [name, kind, [...faces]])).toEqual([
      ['Left wing', 'triangles', [0, 0, 3, 1]],
      ['Left wing', 'segments', [0, 0]],
      ['Right', 'triangles', [2]],
      ['Right', 'points', [0, 0]],
    ]);
    expect(parts[0].materials).toEqual([
      { name: 'Material #25', start: 0, count: 3 },
      { name: 'b', start: 3, count: 1 },
    ]);
  });

  test('merge leaves one part of each kind', async () => {
    const { parts } = await obj(text, { merge: true });
    expect(parts.map((part) => part.faces.length)).toEqual([5, 2, 2]);
  });

  test('normals are shared within a smoothing group, and only there', async () => {
    const roof = (between) =>
      `v 0 0 0\nv 0 1 0\nv 1 0 -1\nv -1 0 -1\ns 1\nf 1 3 2\n${between}\nf 1 2 4`;
    const atRidge = async (between) =>
      cornerValues((await obj(roof(between))).parts[0], 'normals')[3];
    const slope = [-Math.SQRT1_2, 0, Math.SQRT1_2].map(Math.fround);
    expect(await atRidge('s 1')).toEqual([0, 0, 1]);
    expect(await atRidge('s 2')).toEqual(slope);
    expect(await atRidge('s off')).toEqual(slope);
  });

  test('a normal that is missing or zero is computed', async () => {
    const { parts } = await obj(`${VERTICES}vn 0 3 0\nvn 0 0 0\nf 1//1 2//2 3`);
    expect(cornerValues(parts[0], 'normals').flat()).toEqual([0, 1, 0, 0, 0, 1, 0, 0, 1]);
  });

  test.each([1, 255])('vertex colours up to %d', async (full) => {
    const { parts } = await obj(`v 0 0 0\nv 2 0 0 ${full} 0 0\nv 0 1 0 0 0 ${full}\nf 1 2 3`);
    expect([...parts[0].colors]).toEqual([1, 1, 1, 1, 0, 0, 0, 0, 1]);
  });
});

test('what is left out is counted', async () => {
  const file = await obj(
    `${VERTICES}v nan 1e999 -1.#IND\nf 1 2 4\nf 1/7 2 3\nf 1 2\nsurf 0 1\nxyz`,
  );
  expect([...file.parts[0].faces]).toEqual([1]);
  expect(file.warnings).toEqual([
    expect.stringMatching(/^Line 7: .*too few corners/),
    expect.stringMatching(/^Line 8: free-form/),
    expect.stringMatching(/^Line 9: an unknown statement/),
    expect.stringMatching(/^Line 6: texture coordinates/),
    expect.stringMatching(/^1 of 2 triangles left out/),
  ]);
});

describe('refusals', () => {
  test('a vertex after an invisible character, since skipping it would shift the rest', async () => {
    await expect(obj(`\u200b${VERTICES}v 9 9 9\nf 1 2 3`)).rejects.toThrow(
      /line 1: .*not a statement/,
    );
  });

  test.each([
    ['decimal-comma.obj', /^decimal-comma.obj, line 1: "0,5" is not a number.*decimal comma/],
    ['index-past-end.obj', /^index-past-end.obj, line 5: vertex 9 of 3/],
    ['empty.obj', /^empty.obj: the file is empty/],
  ])('%s', (name, message) => expect(small(name)).rejects.toThrow(message));

  test.each([
    [`${VERTICES}f 0 1 2`, /line 4: "0" is not a vertex index/],
    [`${VERTICES}f 1 2 3.5`, /line 4: "3.5" is not a vertex index/],
    [`${VERTICES}f 1 2 -4`, /line 4: vertex -4 of 3/],
    [`${VERTICES}f 1 2 4294967297`, /line 4: vertex 4294967297 of 3/],
    ['v 0 0\n', /line 1: a number is missing/],
    [`v\u00a01 2 3\n${VERTICES}f 1 2 3`, /line 1: .* is not a statement/],
    [Buffer.from(VERTICES, 'utf16le'), /ASCII or UTF-8/],
  ])('%j', (text, message) => expect(obj(text)).rejects.toThrow(message));

  test('arguments that are wrong are named', async () => {
    await expect(readMesh(VERTICES, { name: 'a.obj' })).rejects.toThrow('new Blob([text])');
    await expect(readMesh(bytesOf(VERTICES))).rejects.toThrow('{ name }');
    await expect(obj(VERTICES, { format: 'glb' })).rejects.toThrow('format is "glb"');
  });

  test('a file past the size limit is not read at all', async () => {
    await expect(read('a.obj', { size: 5e9 })).rejects.toThrow(/more than the limit/);
  });
});

describe('streaming', () => {
  const record = 'v 0 0 0\r\nv 2 0 \\\r\n0\r\nv 0 1 0\r\nf -3 -2 -1\r\n';
  const count = 50_000;

  test('a window may end at any byte of a line', async () => {
    for (let shift = 0; shift < record.length; shift++) {
      const padding = `#${'-'.repeat(2 ** 21 - 100 + shift)}\r\n`;
      const blob = new Blob([padding, record.repeat(5)]);
      expect(primitivesOf(await obj(blob))).toEqual(Array(5).fill(TRIANGLE));
      await expect(obj(new Blob([blob, 'v x']))).rejects.toThrow('line 27:');
    }
  });

  test('progress rises to 1, and an abort stops the reading', async () => {
    const blob = new Blob([record.repeat(count)]);
    const fractions = [];
    await obj(blob, { onProgress: (fraction) => fractions.push(fraction) });
    expect(fractions).toEqual([0, expect.closeTo(2 ** 21 / blob.size), 1]);

    const controller = new AbortController();
    const options = {
      name: 'a.obj',
      signal: controller.signal,
      onProgress: () => controller.abort(),
    };
    await expect(readMesh(blob, options)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

test('MTL: colours, texture options, Windows paths and a bad line', async () => {
  const text = String.raw`newmtl Old  brick
    Kd 0.5 0.25 0 # comment
    Ks 0.5
    Ns 1,5
    map_Kd -s 2 3 1 -o 0.5 -clamp on C:\My textures\brick 1.png
    Map_Bump -bm 0.2 2.png`;
  const { materials, warnings } = await readMaterials(bytesOf(text), { name: 'a.mtl' });
  expect(materials).toMatchObject([
    {
      name: 'Old  brick',
      diffuse: [0.5, 0.25, 0],
      specular: [0.5, 0.5, 0.5],
      maps: {
        diffuse: {
          path: 'C:\\My textures\\brick 1.png',
          scale: [2, 3],
          offset: [0.5, 0],
          clamp: true,
        },
        bump: { path: '2.png', bumpScale: 0.2 },
      },
    },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^Line 4: ns was ignored/)]);
});
