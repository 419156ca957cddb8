import { MathUtils } from 'three';
import { expect, test } from 'vitest';
import { fixturePath, moved, randomPose, scanOf, stlFaces, worstError } from '../analysis/scans.js';
import { cubeFaces, toObj, toPlyCloud, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const faces = cubeFaces();
const cube = write('cube.obj', toObj(faces));
MathUtils.seededRandom(1);
const scan = scanOf(faces, 2997, 0.001);

test('a percentage lets stray points pass, up to exactly that share', async () => {
  const file = write('strays.ply', toPlyCloud([...scan, [0, 0, 2], [0, 0, 3], [0, 0, 4]]));
  const compare = (...more) => boxwood('compare', cube, file, '--tolerance', '0.01', ...more);
  expect((await compare()).status).toBe(1);
  const passed = await compare('--percent', '99.9%');
  expect(passed.status).toBe(0);
  expect(passed.out).toContain('Passed: at least 99.9% is within 0.01.\nThe farthest is 3.');
  const failed = await compare('--percent', '99.95');
  expect(failed.status).toBe(1);
  expect(failed.out).toContain('Failed: 99.9% is within 0.01, and 99.95% must be.');
  const { percentiles } = await compare('--json');
  expect(percentiles[95]).toBeCloseTo(0.00196, 3.5);
});

test('a percentage holds both ways between meshes', async () => {
  const piece = write('piece.obj', toObj(faces.slice(0, 6)));
  const args = ['compare', cube, piece, '--tolerance', '0.001', '--percent', '90', '--json'];
  expect(await boxwood(...args)).toMatchObject({ status: 1, judgedShare: expect.closeTo(0.5, 1) });
  expect(await boxwood(...args, '--one-way')).toMatchObject({ status: 0, judgedShare: 1 });
});

test('the verdict on a corner says what was not measured, and a least coverage fails it', async () => {
  const corner = write('corner.ply', toPlyCloud(scan.filter((point) => Math.min(...point) > 0)));
  const compare = (...more) => boxwood('compare', cube, corner, '--tolerance', '0.01', ...more);
  expect((await compare()).out).toMatch(
    /Passed where measured: .*\n8\d(\.\d)?% of the reference was not measured, such as at \(-/,
  );
  const failed = await compare('--min-coverage', '80');
  expect(failed).toMatchObject({
    status: 1,
    out: expect.stringMatching(/coverage of 1\d.* is under 80%/),
  });
  expect((await compare('--min-coverage', '10')).status).toBe(0);
});

test('--max-distance leaves out a table, says so, and hides no flaw that is nearer', async () => {
  const table = Array.from({ length: 999 }, (_, at) => [2 + (at % 37) / 10, at / 500 - 1, -1]);
  const file = write('on-table.ply', toPlyCloud([...scan, [0, 0, 1.05], ...table, [0, 0, 9]]));
  const compare = (...more) => boxwood('compare', cube, file, '--tolerance', '0.01', ...more);
  expect((await compare('--percent', '99')).out).toMatch(/Failed: 74.9.*--max-distance\.$/s);
  const { status, out } = await compare('--percent', '99', '--max-distance', '0.1');
  expect(status).toBe(0);
  expect(out).toContain('The farthest is 0.05.\n25% of the measured model was ignored');
  expect(await compare('--max-distance', '0.1', '--json')).toMatchObject({
    status: 1,
    samples: 2998,
    ignoredShare: expect.closeTo(1000 / 3998, 12),
  });
  expect((await compare('--max-distance', '0.01')).status).toBe(2);
});

test('--max-distance crops a mesh too, and refuses to leave nothing', async () => {
  const vice = cubeFaces(2, [5, 0, 0]);
  const compare = (name, measured) =>
    boxwood(
      'compare',
      cube,
      write(name, toObj(measured)),
      '--tolerance=0',
      '--max-distance=1',
      '--json',
    );
  expect(await compare('held.obj', [...vice, ...faces])).toMatchObject({
    status: 0,
    ignoredShare: 0.5,
  });
  expect(await compare('vice.obj', vice)).toMatchObject({
    status: 2,
    error: expect.stringContaining('none of it is within 1'),
  });
});

test('a fit that a table outweighs is good once the table is left out, but a bare table never is', async () => {
  MathUtils.seededRandom(3);
  const plate = fixturePath('plate.stl');
  const places = scanOf(stlFaces(plate), 1500, 0.02);
  const floor = Math.min(...places.map(([, , z]) => z)) - 3;
  const spread = () => 160 * (MathUtils.seededRandom() - 0.5);
  const table = Array.from({ length: 2000 }, () => [spread(), spread(), floor]);
  const compare = (points) =>
    boxwood(
      'compare',
      plate,
      write('table.ply', toPlyCloud(points)),
      '--align',
      '--tolerance=0.12',
      '--percent=50',
      '--max-distance=1',
      '--json',
    );
  expect(await compare([...places, ...table])).toMatchObject({
    status: 0,
    samples: 1500,
    alignment: { fit: 'good' },
  });
  expect(await compare(table)).toMatchObject({ status: 1, alignment: { fit: 'poor' } });
});

test('a scan in the wrong unit does not pass by fitting as a speck', async () => {
  const speck = scan.map(([x, y, z]) => [x / 1000, y / 1000, 1 + z / 1000]);
  const file = write('speck.ply', toPlyCloud(speck));
  const { status, out } = await boxwood('compare', cube, file, '--align', '--tolerance', '0.01');
  expect(status).toBe(1);
  expect(out).toMatch(/Failed: the measured model could not be aligned.*--measured-unit/s);
});

test('nor does it pass by lying on a face, unless both files have a unit', async () => {
  const speck = scan.map(([x, y, z]) => [x / 1000, y / 1000, 1 + z / 1000]);
  const compare = (...more) =>
    boxwood('compare', cube, write('speck.ply', toPlyCloud(speck)), '--tolerance=0.01', ...more);
  const { status, out } = await compare();
  expect(status).toBe(1);
  expect(out).toMatch(/Failed: the measured model is under a hundredth.*--measured-unit/s);
  expect((await compare('--reference-unit=mm', '--measured-unit=mm')).status).toBe(0);
});

test('a cloud that is named first passes only where measured, and the verdict says why', async () => {
  const corner = write('corner.ply', toPlyCloud(scan.filter(([x, y]) => x > 0 && y > 0)));
  const { status, out } = await boxwood('compare', corner, cube, '--tolerance=0.01');
  expect(status).toBe(0);
  expect(out).toMatch(/Passed where measured.*The reference is a cloud.*Swap the two/s);
});

test.each([['--percent=99'], ['--min-coverage=101'], ['--min-coverage=most']])(
  '%s is refused',
  async (option) => {
    expect((await boxwood('compare', cube, cube, option)).status).toBe(2);
  },
);

test('--align judges a scan where it fits, and reports the fit', async () => {
  MathUtils.seededRandom(2);
  const plate = fixturePath('plate.stl');
  const [places, pose] = [scanOf(stlFaces(plate), 4000, 0.02), randomPose(100)];
  const file = write('turned.ply', toPlyCloud(moved(places, pose)));
  const result = await boxwood('compare', plate, file, '--align', '--tolerance', '0.12', '--json');
  expect(result).toMatchObject({ status: 0, standardDeviation: expect.closeTo(0.02, 2) });
  expect(worstError(places, pose, result.alignment.matrix)).toBeLessThan(0.02);
  const { out } = await boxwood('compare', cube, write('all.ply', toPlyCloud(scan)), '--align');
  expect(out).toMatch(/Fit +ambiguous[^]*Another pose fits as well/);
});
