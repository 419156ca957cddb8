import { expect, test } from 'vitest';
import { cubeFaces, toObj, toPlyCloud, toStl, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const cube = cubeFaces();
const cubeFile = write('cube.obj', toObj(cube));
const larger = write('larger.stl', toStl(cubeFaces(2.5)));
const toCorner = Math.hypot(0.25, 0.25, 0.25);

test('gives the signed deviation, and fails only past a tolerance', async () => {
  const result = await boxwood('compare', cubeFile, larger, '--json');
  expect(result).toMatchObject({ status: 0, tolerance: null, min: expect.closeTo(0.25) });
  expect(result.hausdorff.toReference).toBeCloseTo(toCorner, 12);
  expect(result.hausdorff.fromReference).toBeCloseTo(0.25, 12);
  expect(result.worstPoint.map(Math.abs)).toEqual([1.25, 1.25, 1.25]);

  const inside = await boxwood('compare', larger, cubeFile, '--tolerance', '0.43');
  expect(inside).toMatchObject({ status: 1, out: expect.stringMatching(/Mean +-0.25\n/) });
  expect(inside.out).toContain('Failed: 0.43301 is past 0.43.');
  expect((await boxwood('compare', larger, cubeFile, '--tolerance=0.44')).status).toBe(0);
});

test('a model is within a tolerance of 0 of itself', async () => {
  const faces = cube.map((face) => face.map(([x, y, z]) => [x + 0.3 * y, y + 0.7 * z, z + x / 3]));
  const file = write('sheared.obj', toObj(faces));
  const result = await boxwood('compare', file, file, '--tolerance', '0', '--json');
  expect(result).toMatchObject({ status: 0, withinTolerance: 1 });
});

test.each([
  ['a line', 'v 0 0 9\nl 1 -1', 8],
  ['a point', 'v 0 0 9\np -1', 8],
  ['a line whose ends lie on the surface', 'v 0 0 1\nv 0 0 -1\nl -1 -2', 1],
])('%s beside the triangles of either model counts', async (_, loose, distance) => {
  const file = write('wire.obj', toObj(cube) + loose);
  for (const files of [
    [cubeFile, file],
    [file, cubeFile],
  ]) {
    const result = await boxwood('compare', ...files, '--tolerance', '0.5', '--json');
    expect(result).toMatchObject({ status: 1, distance: expect.closeTo(distance, 4) });
  }
  expect((await boxwood('compare', file, file, '--tolerance', '0')).status).toBe(0);
});

test('data that was left out of either model fails a tolerance, unless it is allowed', async () => {
  const file = write('nan.obj', `${toObj(cube)}v nan 0 0\nf 1 2 -1`);
  for (const files of [
    [cubeFile, file],
    [file, cubeFile],
  ]) {
    const compare = (...more) => boxwood('compare', ...files, ...more);
    const failed = { status: 1, out: expect.stringContaining('Failed: data was left out') };
    expect(await compare('--tolerance', '1')).toMatchObject(failed);
    expect(await compare('--tolerance', '1', '--allow', 'leftOut')).toMatchObject({ status: 0 });
    expect(await compare('--json')).toMatchObject({ status: 0, leftOut: 1 });
  }
});

test("a scan's NaN points are no loss, but points beyond its count are", async () => {
  const scan = toPlyCloud([...cube.flat(), ['nan', 'nan', 'nan']]);
  const compare = (text) =>
    boxwood('compare', cubeFile, write('scan.ply', text), '--tolerance', '0.1', '--json');
  expect(await compare(scan)).toMatchObject({ status: 0, leftOut: 0 });
  expect(await compare(`${scan}9 9 9\n`)).toMatchObject({ status: 1, leftOut: 1 });
});

test('a missing piece fails, but not with --one-way or for a point cloud', async () => {
  const piece = write('piece.obj', toObj(cube.slice(0, 2)));
  const cloud = write('cloud.obj', 'v 1 0 0\nv 0 1.001 0\n');
  const statusOf = async (...args) =>
    (await boxwood('compare', ...args, '--tolerance', '0.01')).status;
  expect(await statusOf(cubeFile, piece)).toBe(1);
  expect(await statusOf(cubeFile, piece, '--one-way')).toBe(0);
  expect(await statusOf(cubeFile, cloud)).toBe(0);
  expect(await statusOf(cloud, cubeFile)).toBe(0);
  expect(await statusOf(larger, cloud)).toBe(1);
});

test('points are held to a line, and the line not to the points', async () => {
  const ends = 'v 0 0 0\nv 9 0 0\n';
  const files = [write('ends.obj', ends), write('line.obj', `${ends}l 1 2`)];
  expect(await boxwood('compare', ...files, '--json')).toMatchObject({ distance: 0 });
});
