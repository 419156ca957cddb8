import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { binaryStl, cornerValues, primitivesOf, read } from './reading.js';

const small = (name) => read(name, readFileSync(new URL(`small/${name}`, import.meta.url)));
const stl = (content) => read('a.STL', content);
// prettier-ignore
const TRIANGLE = [[0, 0, 0], [2, 0, 0], [0, 1, 0]];
const FACET = `facet normal 1.#QNAN 0,0 0 outer loop
  vertex 0 0 0\nvertex 2 0 0\nvertex 0 1 0\nendloop\nendfacet\n`;

test.each(['upper-case.stl', 'no-endsolid.stl'])('%s', async (name) => {
  expect(primitivesOf(await small(name))).toEqual([TRIANGLE]);
});

test('each solid is a part, even if two have one name', async () => {
  const solid = (name) => `solid ${name}\n${FACET}end solid ${name}\n`;
  const { parts } = await stl(solid('a vertex') + solid('a vertex') + solid('b'));
  expect(parts.map(({ name, faces }) => [name, ...faces])).toEqual([
    ['a vertex', 0],
    ['a vertex 2', 1],
    ['b', 2],
  ]);
});

test.each([
  ['that begins with "solid"', binaryStl([TRIANGLE], { header: 'solid facet normal'.padEnd(80) })],
  ['whose count was left at zero', binaryStl([TRIANGLE], { count: 0 })],
  [
    'with a line end after it',
    Buffer.concat([binaryStl([TRIANGLE], { header: 'solid' }), Buffer.from('\r\n')]),
  ],
])('a binary file %s', async (_, bytes) => {
  expect(primitivesOf(await stl(bytes))).toEqual([TRIANGLE]);
});

test('a large binary file keeps every triangle, and each position once', async () => {
  const strip = Array.from({ length: 50_000 }, (_, x) => [
    [x, 0, 0],
    [x + 1, 0, 0],
    [x, 1, 0],
  ]);
  const file = await stl(new Blob([binaryStl(strip)]));
  expect(primitivesOf(file).join()).toBe(strip.join());
  expect(file.parts[0].positions).toHaveLength(3 * (2 * strip.length + 1));
});

test('facet colours', async () => {
  const colorOf = async (color) => {
    const { parts } = await stl(binaryStl([TRIANGLE], { header: 'COLOR=\0\0\xff\xff', color }));
    return cornerValues(parts[0], 'colors')[0];
  };
  expect(await colorOf(31)).toEqual([1, 0, 0]);
  expect(await colorOf(0x8000)).toEqual([0, 0, 1]);
});

test('triangles beyond the count, or with NaN, are reported', async () => {
  const broken = [[NaN, 0, 0], TRIANGLE[1], TRIANGLE[2]];
  const { warnings } = await stl(binaryStl([TRIANGLE, broken, TRIANGLE], { count: 2 }));
  expect(warnings.join()).toMatch(/1 more follow.*1 of 2 triangles left out/);
});

test('refusals', async () => {
  await expect(small('cut-short.stl')).rejects.toThrow(/byte 80: .* 1000 triangles, .* holds 1/);
  await expect(stl(binaryStl([], { count: 2 ** 32 - 1 }))).rejects.toThrow(/holds 0/);
  await expect(stl(`solid\n${FACET}facet\nvertex 0 0 0`)).rejects.toThrow(/line 8: .* 1 of its 3/);
  await expect(stl('solid a\nendsolid a')).rejects.toThrow(/no geometry/);
  await expect(stl('Dear reader')).rejects.toThrow(/line 1: "Dear"/);
});

test.each([
  ['between facets', `solid a\n${FACET}`],
  ['within the last vertex', `solid a\n${FACET.replace(/\nendloop.*/s, '')}`],
  ['in a second solid', `solid a\n${FACET}endsolid a\nsolid b\n`],
  ['after an early endsolid', `solid a\nendsolid a\n${FACET}`],
])('a text that stops %s opens, with a warning', async (_, text) => {
  const file = await stl(text);
  expect(primitivesOf(file)).toEqual([TRIANGLE]);
  expect(file.warnings).toEqual([expect.stringMatching(/may be cut short/)]);
});

test.each(['endsolid', 'ENDSOLID a\r\n\0\0', 'end solid a\n', 'endsolida'])(
  'a text that ends with %j is whole',
  async (end) => expect((await stl(`solid a\n${FACET}${end}`)).warnings).toEqual([]),
);

test('lines before the first solid are skipped, unless they hold geometry', async () => {
  const marked = await small('stray-first-line.stl');
  expect(primitivesOf(marked).join()).toBe('0,0,0,2,0,0,0,2,0');
  expect(marked.warnings).toEqual(['What comes before "solid" in line 2 was skipped.']);

  const whole = `solid a\n${FACET}endsolid a\n`;
  const titled = await stl(`Made from a solid, vertex by vertex\nnormal quality\n\n${whole}`);
  expect([titled.parts[0].name, primitivesOf(titled)]).toEqual(['a', [TRIANGLE]]);
  await expect(stl(`title\n${FACET}${whole}`)).rejects.toThrow(/line 1: "title"/);
  await expect(stl(`solid a\ntitle\n${FACET}`)).rejects.toThrow(/line 2: "title"/);
});
