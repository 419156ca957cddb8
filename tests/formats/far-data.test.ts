// Map coordinates, and data that lies far from the rest of its file.

import { readFileSync } from 'node:fs';
import { AabbTree } from 'boxwood-bvh';
import { partPrimitives } from 'boxwood-bvh/formats';
import { describe, expect, test } from 'vitest';
import { cubeFaces, toObj, toPly, toStl } from '../cli/files.js';
import { areaOf, binaryStl, primitivesOf, read } from './reading.js';

const SITE = [500_000.1, 5_000_000.1, 7];
const row = (count, [x, y, z]) =>
  Array.from({ length: count }, (_, step) => cubeFaces(0.125, [x + step / 3, y, z])).flat();
const site = row(200, SITE);
const marker = row(1, [0.3, 0.7, 0.1]);

/** The furthest that a primitive, found by its place in the file, is from where it was written. */
function errorOf(file, written, kind) {
  const faces = file.parts.flatMap((part) => [...part.faces]);
  expect(faces.toSorted((a, b) => a - b)).toEqual([...written.keys()]);
  const errors = primitivesOf(file, kind).flatMap((corners, at) =>
    corners.flat().map((value, place) => Math.abs(value - written[faces[at]].flat()[place])),
  );
  return Math.max(...errors);
}

describe.each([
  ['a.obj', toObj],
  ['a.ply', toPly],
  ['a.stl', toStl],
])('islands in one part of %s keep their digits', (name, write) => {
  test.each([
    ['a marker at zero', site.toSpliced(99, 0, ...marker), 2],
    ['a marker far away', [...row(200, [0, 0, 0]), ...row(1, SITE)], 2],
    [
      'three alike',
      [0, 1, 2].flatMap((step) =>
        row(
          3,
          SITE.map((at) => step * at),
        ),
      ),
      3,
    ],
  ])('%s', async (_, faces, count) => {
    const [apart, merged] = await Promise.all(
      [false, true].map((merge) => read(name, write(faces), { merge })),
    );
    expect(apart.parts.map(({ positions }) => positions.constructor)).toEqual(
      Array(count).fill(Float32Array),
    );
    expect(errorOf(apart, faces)).toBeLessThan(1e-5);
    expect(merged.parts).toHaveLength(1);
    expect(errorOf(merged, faces)).toBeLessThan(1e-8);
    expect(AabbTree.build(partPrimitives(merged.parts[0])).size).toBe(faces.length);
  });
});

test('an island comes after the rest of its object, even if the file begins with it', async () => {
  const { parts } = await read('a.ply', toPly([...marker, ...site]));
  expect(parts.map(({ faces }) => faces.length)).toEqual([site.length, marker.length]);
});

test('objects that are spread evenly over a continent keep their digits', async () => {
  const objects = [0, 1, 2, 3, 4].map((step) =>
    row(
      1,
      SITE.map((at) => step * at),
    ),
  );
  const file = await read('a.obj', objects.map((faces, at) => `o ${at}\n${toObj(faces)}`).join(''));
  expect(file.parts.map(({ name }) => name)).toEqual([...'01234']);
  expect(errorOf(file, objects.flat())).toBeLessThan(1e-6);
});

test('so does a lone point beside a cloud, and a NaN costs only itself', async () => {
  const points = [...site.flat(), [0.3, 0.7, 0.1]].map((point) => [point]);
  const text = points.map(([point]) => `v ${point.join(' ')}\n`).join('');
  expect(errorOf(await read('a.obj', `${text}v nan 0 0`), points, 'points')).toBeLessThan(1e-5);
});

test('an island that two objects share has one origin, so that they still meet', async () => {
  const text = `o A\n${toObj([...site, ...marker.slice(6)])}o B\n${toObj(marker.slice(0, 6))}`;
  const corners = primitivesOf(await read('a.obj', text))
    .slice(site.length)
    .flat();
  expect(new Set(corners.map(String)).size).toBe(8);
});

test.each([
  ['a long beam', toObj(cubeFaces(0.3).map((face) => face.map(([x, y, z]) => [1e7 * x, y, z])))],
  ['two bodies a hundred sizes apart', toObj([...marker, ...row(1, [12.1, 0, 0])])],
  ['a dense scan with an outlier', `${'v 0 0 0\nv 1 1 1\n'.repeat(100_000)}v 200.1 0 0`],
  ['a few scattered points', 'v 0.1 0.2 0.3\nv 70.1 0.2 9.1\nv 3.3 50.1 0.7\n'],
  [
    'what float32 holds exactly',
    binaryStl([...cubeFaces(), ...cubeFaces(), ...cubeFaces(2, [4e6, 0, 0])]),
  ],
])('%s stays one part', async (_, content) => {
  const file = await read(typeof content === 'string' ? 'a.obj' : 'a.stl', content);
  expect(file.parts).toHaveLength(1);
});

test('survey coordinates keep their decimals, even beside a stray vertex or object', async () => {
  const obj = (content) => read('a.obj', content);
  expect(areaOf(await obj(readFileSync(new URL('small/survey.obj', import.meta.url))))).toBeCloseTo(
    0.005,
    8,
  );
  const cells = Array.from({ length: 50 }, (_, at) => {
    const [x, next] = [at, at + 1].map((step) => (500000 + step / 10).toFixed(1));
    return `v ${x} 5000000.1 7\nv ${next} 5000000.1 7\nv ${x} 5000000.2 7\nf -3 -2 -1\n`;
  });
  expect(areaOf(await obj(`v 0 0 0\np 1\n${cells.join('')}`))).toBeCloseTo(0.25, 6);
  const sliver = `v 0 0 0\nv 0 0 1\nv 0 0 2\n${'f 1 2 3\n'.repeat(20)}`;
  expect(areaOf(await obj(sliver + cells.join('')))).toBeCloseTo(0.25, 6);

  const label = 'o Label\nv 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nf -3 -2 -1\n';
  const file = await obj(
    `o West\n${cells.slice(0, 30).join('')}${label}o East\n${cells.slice(30).join('')}`,
  );
  expect(areaOf(file)).toBeCloseTo(0.255, 6);
  expect(file.parts[1].origin).toEqual([0, 0, 0]);
  expect(file.parts[2].origin).toEqual(file.parts[0].origin);
});
