import { existsSync, linkSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import * as files from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cubeFaces, toObj, toStl, useFolder } from './files.js';
import { isBlue, isRed, readReport } from './read-report.js';
import { boxwood } from './run-boxwood.js';

vi.mock('node:fs/promises', { spy: true });

const write = useFolder();
const boxFaces = (sides, centre) =>
  cubeFaces(1).map((face) =>
    face.map((corner) => corner.map((at, axis) => centre[axis] + at * sides[axis])),
  );

async function reportOf(...args) {
  const path = write('report.html', 'an earlier report');
  const result = await boxwood(...args, '--report', path);
  expect(result.error).toBe('');
  const report = readReport(path);
  expect(report.text).not.toMatch(/ --\w|run boxwood/);
  expect(report.html.replace(/base64,[^"]*/g, '')).not.toMatch(/NaN|undefined|Infinity|\[object/);
  return { ...result, ...report };
}

describe('check --report', () => {
  test('marks each thin plate once, in red, and says what the command says', async () => {
    const faces = [
      boxFaces([20, 20, 0.5], [0, 0, 0]),
      boxFaces([10, 10, 5], [30, 0, 0]),
      boxFaces([10, 10, 0.7], [55, 0, 0]),
    ];
    const args = ['check', write('plates.stl', toStl(faces.flat())), '--min-wall', '0.8'];
    const { status, out, verdicts, rows, places, views, html } = await reportOf(...args);
    expect([status, out]).toEqual([1, (await boxwood(...args)).out]);
    expect(verdicts[0]).toMatch(/^Failed/);
    expect(rows).toContainEqual(['Minimum wall', '0.8']);
    expect(rows).toContainEqual(['Volume', '770']);
    expect(places.map(({ value }) => value)).toEqual([0.5, 0.7]);
    expect(Math.abs(places[0].point[0])).toBeLessThanOrEqual(10);
    expect(Math.abs(places[1].point[0] - 55)).toBeLessThanOrEqual(5);
    // Opposite views see the plates' tops and bottoms, 500 in area each, foreshortened alike.
    const slant = 0.6 / Math.hypot(0.55, 0.6, 0.8);
    for (const view of views.slice(0, 2))
      expect(view.areaOf(isRed) / slant / 500).toBeCloseTo(1, 1);
    expect(html).toContain('Histogram and legend: Wall thickness');
    expect(html).toContain('break-inside');
    expect(html).not.toMatch(/<script|<link|url\(|(href|src)="(?!data:)/);
  });

  test('draws a hole, far from zero too, and keeps a hostile name as text', async () => {
    const name = `<img src=x onerror="alert('1')">{{version}}$&\u202e.obj`;
    const faces = cubeFaces(2, [5e6, 4e6, 100]).slice(2);
    const { html, text, places, views } = await reportOf('check', write(name, toObj(faces)));
    expect(html).not.toMatch(/<img|onerror="|\u202e/);
    expect(text).toContain(name.replace('\u202e', '\\u202e'));
    expect(places[0]).toMatchObject({ label: 'Open edges', value: 2.83 });
    expect(places[0].point[0]).toBe(5e6 + 1);
    expect(views[0].colourAt(...views[0].spots[0])).toEqual([0xff, 0x4f, 0x8b]);
  });

  test('draws a model that has no surface', async () => {
    const { views, status } = await reportOf(
      'check',
      write('lines.obj', 'v 0 0 0\nv 1 0 0\nv 1 1 1\nl 1 2\np 3\n'),
    );
    expect(status).toBe(0);
    expect(views[0].areaOf(([red]) => red < 200)).toBeGreaterThan(0);
  });
});

test('check --report on a folder lists every file, and reports on each that was read', async () => {
  const folder = dirname(write('many/line.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n'));
  write('many/empty.stl', '');
  const path = join(folder, 'all.html');
  expect((await boxwood('check', folder, '--report', path)).status).toBe(2);
  const { verdicts, rows } = readReport(path);
  expect(verdicts).toEqual(['1 passed, 0 failed, 1 not read.', 'Passed.']);
  expect(rows[0]).toEqual([join(folder, 'empty.stl'), expect.stringMatching(/^Not read/)]);
});

describe('compare --report', () => {
  const plate = write('plate.stl', toStl(boxFaces([40, 40, 4], [0, 0, -2])));

  test('marks a bump and a dent of a scan once each, and what the scan missed', async () => {
    const heightAt = (x, y) =>
      Math.hypot(x + 10, y) < 3 ? 0.3 : Math.hypot(x - 10, y - 5) < 3 ? -0.25 : 0;
    const steps = Array.from({ length: 41 }, (_, at) => at - 20);
    const points = steps.flatMap((x) => steps.map((y) => `v ${x} ${y} ${heightAt(x, y)}\n`));
    const report = await reportOf(
      'compare',
      plate,
      write('scan.obj', points.join('')),
      '--tolerance',
      '0.1',
    );
    const { verdicts, out, places, views } = report;
    expect(out.replaceAll('\n', ' ')).toContain(verdicts[0]);
    expect(verdicts[0]).toMatch(/^Failed: 0.3 is past 0.1. .*was not measured/);
    expect(places).toMatchObject([
      { label: 'Outside', value: 0.3 },
      { label: 'Inside', value: -0.25 },
      { label: 'Not measured' },
    ]);
    const [above, below] = views;
    expect(isRed(above.colourAt(...above.spots[0]))).toBe(true);
    expect(above.areaOf(isBlue)).toBeGreaterThan(10);
    expect([below.areaOf(isRed), below.areaOf(isBlue)]).toEqual([0, 0]);
  });

  test('marks a dent among stray points and beside a fixture, in a converted scan', async () => {
    const steps = Array.from({ length: 81 }, (_, at) => at / 2 - 20);
    const heightAt = (x, y) => (Math.hypot(x - 10, y - 5) < 2 ? -0.25 : 0);
    const surface = steps.flatMap((x) => steps.map((y) => [x, y, heightAt(x, y)]));
    const strays = Array.from({ length: 8 }, (_, at) => [5 * at - 18, -12, at - 2.5]);
    const table = steps.flatMap((x) => steps.map((y) => [x + 40.5, y, -4]));
    const rows = [...surface, ...strays, [0, 0, 60], ...table].map((point) =>
      point.map((at) => at / 10).join(' '),
    );
    const report = await reportOf(
      'compare',
      plate,
      write('dusty.xyz', rows.join('\n')),
      '--reference-unit=mm',
      '--measured-unit=cm',
      '--tolerance=0.1',
      '--percent=99',
    );
    expect(report.places).toMatchObject([
      { label: 'Isolated point', value: 60 },
      { label: 'Outside', value: 40.5 },
      { label: 'Inside', value: -0.25 },
      { label: 'Not measured' },
    ]);
    expect(report.text).toContain('mm, converted from cm');
  });

  test('shows a mesh where it was aligned to, and gives no verdict without a tolerance', async () => {
    const moved = write('moved.stl', toStl(boxFaces([40, 40, 4], [100, 0, 0])));
    const { verdicts, rows, views } = await reportOf('compare', plate, moved, '--align');
    expect(verdicts[0]).toMatch(/^Not judged.* Another pose fits as well/);
    expect(rows).toContainEqual(['Fit', 'ambiguous']);
    // The outline of one box, seen along (0.55, 0.8, 0.6).
    const outline = (160 * 0.55 + 160 * 0.8 + 1600 * 0.6) / Math.hypot(0.55, 0.6, 0.8);
    expect(views[0].areaOf(([red]) => red < 255) / outline).toBeCloseTo(1, 1);
  });
});

test('clash --report cuts a pair open, even if one is inside out, and keeps names as text', async () => {
  const post = boxFaces([4, 10, 4], [0, 6, 0]).map((face) => face.toReversed());
  const parts = `o </td><script>\n${toObj(boxFaces([30, 5, 30], [0, 0, 0]))}o post\n${toObj(post)}`;
  const { status, verdicts, places, views, html } = await reportOf(
    'clash',
    write('sunk.obj', parts),
  );
  expect([status, verdicts]).toEqual([1, ['Failed: 1 clash.']]);
  expect(places).toMatchObject([{ label: '</td><script> and post', value: 1.5 }]);
  expect(html).not.toContain('<script');
  // The post is 4 wide, and is sunk by 1.5.
  expect(views[2].areaOf(isRed) / 6).toBeCloseTo(1, 1);
});

describe('the path of a report', () => {
  const content = toStl(cubeFaces());
  const cube = write('paths/cube.stl', content);
  const beside = (name) => join(dirname(cube), name);
  symlinkSync(cube, beside('soft.html'));
  linkSync(cube, beside('hard.html'));
  symlinkSync(write('paths/cube.mtl', 'kept'), beside('side.html'));
  mkdirSync(beside('folder.html'));

  test.each([
    ['cube.stl', 'it is one of the input files'],
    ['soft.html', 'it is one of the input files'],
    ['hard.html', 'it is one of the input files'],
    ['cube.mtl', 'its name must end in .html'],
    ['side.html', 'so must the file that it links to'],
    ['folder.html', 'it is not a file'],
    ['missing/report.html', 'its folder does not exist'],
    ['cube.stl/report.html', 'its folder does not exist'],
  ])('%s is refused, because %s', async (name, cause) => {
    const { status, error } = await boxwood('check', cube, '--report', beside(name));
    expect(status).toBe(2);
    expect(error).toContain(`${beside(name)}: the report cannot be written`);
    expect(error).toContain(cause);
    expect([cube, beside('cube.mtl')].map((path) => readFileSync(path, 'utf8'))).toEqual([
      content,
      'kept',
    ]);
  });

  test('a full disk loses neither the result nor the earlier report', async () => {
    const path = write('full/report.html', 'earlier');
    vi.mocked(files.writeFile).mockImplementationOnce(async (draft) => {
      await files.appendFile(draft, 'half');
      throw Object.assign(new Error(), { code: 'ENOSPC' });
    });
    const line = write('line.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n');
    const result = await boxwood('check', line, '--report', path, '--json');
    expect(result).toMatchObject({
      status: 2,
      ok: false,
      segments: 1,
      error: expect.stringContaining('the disk is full'),
    });
    expect(readdirSync(dirname(path))).toEqual(['report.html']);
    expect(readFileSync(path, 'utf8')).toBe('earlier');
  });

  test('nothing is written for a model that cannot be read', async () => {
    const { status } = await boxwood('check', beside('none.stl'), '--report', beside('none.html'));
    expect([status, existsSync(beside('none.html'))]).toEqual([2, false]);
  });
});
