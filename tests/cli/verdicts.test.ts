import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { block, mapCorners, polygon, prism, turned } from '../analysis/solids.js';
import { toStl, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const folder = join(import.meta.dirname, '../fixtures/verdicts');
const runs = JSON.parse(readFileSync(join(folder, 'verdicts.json'), 'utf8'));
const write = useFolder();

const placement = (scale, angles, offset) =>
  new Matrix4().compose(
    new Vector3(...offset).multiplyScalar(scale),
    new Quaternion().setFromEuler(new Euler(...angles)),
    new Vector3().setScalar(scale),
  );

/** A copy of a file under a matrix, rounded as its format rounds. */
function placedCopy(name, matrix) {
  const bytes = readFileSync(join(folder, name));
  const move = (corner) => new Vector3(...corner).applyMatrix4(matrix).toArray();
  if (name.endsWith('.gltf')) {
    const json = JSON.parse(bytes);
    json.nodes.push({ children: json.scenes[0].nodes, matrix: matrix.elements });
    json.scenes[0].nodes = [json.nodes.length - 1];
    return write(name, JSON.stringify(json));
  }
  if (name.endsWith('.obj') || bytes.includes('endsolid')) {
    const moveLine = (_, word, numbers) =>
      `${word} ${move(numbers.split(' ').map(Number)).join(' ')}`;
    return write(name, String(bytes).replace(/^(v|vertex) (.*)$/gm, moveLine));
  }
  for (let facet = 84; facet < bytes.length; facet += 50) {
    for (const at of [facet + 12, facet + 24, facet + 36]) {
      const corner = [0, 4, 8].map((axis) => bytes.readFloatLE(at + axis));
      move(corner).forEach((value, axis) => bytes.writeFloatLE(value, at + 4 * axis));
    }
  }
  return write(name, bytes);
}

describe.each([
  ['as they are', 1, [0, 0, 0], [0, 0, 0]],
  ['in metres', 0.001, [0, 0, 0], [0, 0, 0]],
  ['in micrometres', 1000, [0, 0, 0], [0, 0, 0]],
  ['turned', 1, [0.3, 1.1, -0.7], [0, 0, 0]],
  ['turned by right angles', 1, [Math.PI / 2, 0, Math.PI], [0, 0, 0]],
  ['moved', 1, [0, 0, 0], [-71.3, 140.9, 33.1]],
  ['moved far', 1, [0, 0, 0], [1000, -700, 900]],
  ['in inches, turned and moved', 1 / 25.4, [2.1, -0.4, 0.9], [90.7, -55.2, 120.4]],
])('parts with known verdicts, %s', (_, scale, angles, offset) => {
  const matrix = placement(scale, angles, offset);
  const place = (argument) => {
    if (/^[\d.]+$/.test(argument)) return String(argument * scale);
    return argument.includes('.') ? placedCopy(argument, matrix) : argument;
  };

  test.each(runs)('$about', async ({ args, expected }) => {
    const result = await boxwood(...args.map(place), '--json');
    const found = {
      exit: result.status,
      sign: Math.sign(result.max),
      shells: result.shells,
      distance: result.distance / scale,
      thinnestWall: result.thinnestWall / scale,
      volume: result.volume / scale ** 3,
    };
    for (const [key, value] of Object.entries(expected)) {
      expect(Math.abs(found[key] - value), key).toBeLessThanOrEqual(0.002 * Math.abs(value));
    }
    if ('volume' in expected) expect(result.volumeDoubts).toEqual([]);
  });
});

const check = (name, ...more) => boxwood('check', join(folder, name), ...more);

test('the report says how many corners were joined, and --weld sets the distance', async () => {
  expect(await check('one-step-off.stl', '--json')).toMatchObject({
    joinedCorners: 1,
    vertices: 8,
  });
  expect((await check('one-step-off.stl')).out).toMatch(/Corners joined +1\n/);
  expect(await check('one-step-off.stl', '--weld', '0', '--json')).toMatchObject({
    status: 1,
    weld: 0,
    joinedCorners: 0,
    faults: { openEdges: 4 },
  });
  expect((await check('noise-at-zero.stl', '--weld', '0')).status).toBe(1);
  expect((await check('cracked.stl', '--weld', '0.0051')).status).toBe(0);
  expect((await check('cracked.stl', '--weld', '0.0049')).status).toBe(1);
});

test('a wide weld does not pass a thin wall, and an exact check fails one at its limit', async () => {
  const statusOf = async (name, weld) =>
    (await check(name, '--min-wall=0.8', '--weld', weld)).status;
  expect(await statusOf('wall-under-limit.stl', '0.01')).toBe(1);
  expect(await statusOf('wall-at-limit.stl', '0')).toBe(1);
});

test('the text names the thinnest wall and where it is', async () => {
  const { out } = await check('pointed-void.stl', '--min-wall', '0.8');
  expect(out).toMatch(/Thinnest wall +0.05 \(limit 0.8\) ✗\n +from \(7, 3, 0\) to \(7, 3, 0.05\)/);
  expect(await check('pointed-void.stl', '--json')).toMatchObject({
    status: 0,
    thinnestWall: null,
  });
});

test('a hole that was never drilled is not 100% within the tolerance', async () => {
  const files = ['plate-drilled.stl', 'plate-blank.stl'].map((name) => join(folder, name));
  const { out } = await boxwood('compare', ...files, '--tolerance', '0.1');
  expect(out).toMatch(/Within the tolerance +> 99.9%/);
});

test('a face without area is a fault if the file has it so, and not if our rounding made it', async () => {
  const fine = readFileSync(join(folder, 'fine-chamfer.obj'), 'utf8');
  const faultsOf = async (text) =>
    (await boxwood('check', write('chamfer.obj', text), '--json')).faults;
  expect((await faultsOf(fine)).degenerateFaces).toBe(0);
  expect((await faultsOf(fine.replaceAll('99.999999', '100'))).degenerateFaces).toBe(4);
});

test('what has no wall meets no rule for walls', async () => {
  for (const text of ['v 0 0 0\nv 1 0 0\nl 1 2', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3']) {
    const args = ['check', write('flat.obj', text), '--allow', 'openEdges', '--json'];
    expect(await boxwood(...args, '--min-wall', '1')).toMatchObject({
      status: 1,
      thinnestWall: null,
    });
    expect(await boxwood(...args, '--min-wall', '0')).toMatchObject({ status: 0 });
  }
});

describe.each([
  ['six digits', 1, (value) => Number(value.toPrecision(6))],
  ['seven digits', 1, (value) => Number(value.toPrecision(7))],
  ['six decimals, in metres', 0.001, (value) => Number(value.toFixed(6))],
])('a turned part that is written to %s', (_, scale, round) => {
  const run = (faces, angle) => {
    const matrix = placement(scale, [angle, 2 * angle, 0.5], [40, 35, 30]);
    const move = (corner) => new Vector3(...corner).applyMatrix4(matrix).toArray().map(round);
    const file = write('text.stl', toStl(mapCorners(faces, move)));
    return boxwood('check', file, '--min-wall', String(0.8 * scale), '--json');
  };
  const hollow = (wall) => [
    ...block([0, 0, 0], [20, 20, 20]),
    ...turned(block([wall, 2, 2], [18, 18, 18])),
  ];
  const stacked = [0, 5, 10].flatMap((z) => block([0, 0, z], [5, 5, z + 5], 2));
  const drilled = prism(polygon(6, 8), 5, [polygon(32, 3)]);

  test.each([0.3, 1.1, 2.5])(
    'passes at its limit and fails under it, at the angle %f',
    async (angle) => {
      for (const sound of [hollow(0.8), stacked, drilled])
        expect((await run(sound, angle)).ok).toBe(true);
      expect(await run(hollow(0.79), angle)).toMatchObject({ ok: false, isTooThin: true });
    },
  );
});
