import { zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { readModel } from '../../src/cli/read-model.js';
import { cube3mf, sphereStep } from '../formats/packages.js';
import { cubeFaces, toStl, useFolder } from './files.js';
import { boxwood } from './run-boxwood.js';

const write = useFolder();
const inches = write('inches.3mf', cube3mf(2, 'inch'));
const millimetres = write('mm.3mf', cube3mf(50.8, 'millimeter'));
const plain = write('plain.stl', toStl(cubeFaces(2)));
const compare = (...args) => boxwood('compare', '--json', '--tolerance', '0.0001', ...args);

test.each([
  [[millimetres, inches], true, 'mm', 'inches.3mf was converted from in to mm.'],
  [[inches, millimetres], true, 'in', 'mm.3mf was converted from mm to in.'],
  [[millimetres, plain], false, 'mm', 'plain.stl states no unit, so its unit is taken to be mm.'],
  [[plain, inches], true, 'in', 'plain.stl states no unit, so its unit is taken to be in.'],
  [
    [millimetres, plain, '--measured-unit', 'in'],
    true,
    'mm',
    'plain.stl was converted from in to mm.',
  ],
  [
    [plain, millimetres, '--reference-unit', 'in'],
    true,
    'in',
    'mm.3mf was converted from mm to in.',
  ],
])('comparison %#', async (args, ok, unit, notice) => {
  expect(await compare(...args)).toMatchObject({ ok, unit, warnings: [notice] });
});

test('a unit that is unknown, or that contradicts the file, is refused', async () => {
  expect((await boxwood('check', plain, '--unit', 'yd')).error).toContain('Choose from µm, mm');
  expect((await boxwood('check', inches, '--unit', 'um')).error).toContain(
    'cannot be given the unit µm',
  );
});

test('conversion changes the figures, but not the fingerprint', async () => {
  const [own, converted] = [
    await readModel(inches),
    await readModel(inches, undefined, { convertTo: 'cm' }),
  ];
  expect(converted.fingerprint).toBe(own.fingerprint);
  expect(converted.summary.area).toBeCloseTo(6 * 5.08 ** 2);
  expect(converted.summary.max).toEqual(converted.tree.bounds().max);
});

test('a STEP solid is sound, and its chord error is stated', async () => {
  const result = await boxwood(
    'check',
    write('download', sphereStep(1)),
    '--chord-error',
    '0.1',
    '--json',
  );
  expect(result).toMatchObject({ ok: true, unit: 'mm', chordError: 0.1 });
  expect(result.warnings).toEqual(['download was tessellated with a chord error of 0.1 mm.']);
});

test('a report has the unit', async () => {
  const path = write('report.html', '');
  await boxwood('clash', inches, '--report', path);
  expect(readFileSync(path, 'utf8')).toContain('<td>in</td>');
});

test('a table beside a mesh neither replaces it nor fails it', async () => {
  const zip = zipSync({
    'parts.csv': Buffer.from('1,2,3'),
    'stl/a.stl': Buffer.from(toStl(cubeFaces())),
  });
  write('folder/parts.csv', 'name,price');
  const folder = dirname(write('folder/a.stl', toStl(cubeFaces())));
  expect((await boxwood('check', folder, '--json')).files).toMatchObject([{ ok: true }]);
  expect(await boxwood('check', write('a.zip', zip), '--json')).toMatchObject({
    ok: true,
    triangles: 12,
  });
});

test('a limit with a unit means the same for each file of a folder', async () => {
  const folder = dirname(write('mixed/a.3mf', cube3mf(0.04, 'inch')));
  write('mixed/b.3mf', cube3mf(700, 'micron'));
  write('mixed/c.stl', toStl(cubeFaces(0.8)));
  const { files } = await boxwood('check', folder, '--min-wall=0.8mm', '--unit=mm', '--json');
  expect(files.map(({ ok, minWall }) => [ok, minWall])).toEqual([
    [true, 0.031496063],
    [false, 800],
    [true, 0.8],
  ]);
  expect(await boxwood('check', plain, '--min-wall=0.8mm')).toMatchObject({
    status: 2,
    error: expect.stringContaining('it states no unit'),
  });
  expect((await boxwood('check', inches, '--min-wall=0.8yd')).status).toBe(2);
});
