import { expect, test } from 'vitest';
import { LAZ_PERF, toLas } from './packages.js';
import { cornerValues, primitivesOf, read } from './reading.js';

const POINTS = [
  [1, -2, 3, 65535, 0, 13107],
  [1_000_001, 2_000_003, 4, 0, 0, 0],
];

function changed(change) {
  const bytes = toLas(POINTS);
  change(bytes);
  return bytes;
}

test('millimetres survive, far from zero and a few extents from it', async () => {
  const offset = [30_000, 5_648_000, 200];
  const file = await read('a.las', toLas(POINTS, { offset }));
  expect(primitivesOf(file, 'points').flat()).toEqual(
    POINTS.map((point) =>
      offset.map((start, axis) => expect.closeTo(start + point[axis] / 1000, 3.5)),
    ),
  );
  expect(cornerValues(file.parts[0], 'colors')[0]).toEqual([1, 0, expect.closeTo(0.2)]);
  expect(file.unit).toBeUndefined();
});

const geoKeys = (...keys) => [
  34735,
  new Uint8Array(
    Uint16Array.from([1, 1, 0, keys.length, ...keys.flatMap(([id, value]) => [id, 0, 1, value])])
      .buffer,
  ),
];
const wkt = (text) => [2112, Buffer.from(text)];
const DEGREES = 'GEOGCS["a",UNIT["degree",0.01745]]';

test.each([
  [geoKeys([3076, 9002]), 'ft', /^$/],
  [geoKeys([3076, 9003]), undefined, /0.304800610 m cannot be converted/],
  [geoKeys([3076, 9001], [4099, 9002]), undefined, /heights are in another unit/],
  [wkt(`PROJCS["b",${DEGREES},UNIT["metre",1]]`), 'm', /^$/],
  [wkt(DEGREES), undefined, /in degrees/],
])('the unit of coordinate system %#', async (record, unit, warning) => {
  const file = await read('a.las', toLas(POINTS, { record }));
  expect(file.unit).toBe(unit);
  expect(file.warnings.join()).toMatch(warning);
});

test("points outside the header's box are a sign of damage", async () => {
  const file = await read(
    'a.las',
    changed((bytes) => bytes.writeDoubleLE(1, 179)),
  );
  expect(file.warnings.join()).toContain('2 points lie outside');
});

test.each([
  ['counts 2 points, but the file holds 1', toLas(POINTS).subarray(0, -1)],
  ['the file is cut short', toLas(POINTS).subarray(0, 100)],
  ['does not begin with "LASF"', Buffer.from('1 2 3')],
  ['it is LAS 2.2', changed((bytes) => (bytes[24] = 2))],
  ['point format 11 does not exist', changed((bytes) => (bytes[104] = 11))],
  ['has 26 bytes, not 12', changed((bytes) => (bytes[105] = 12))],
  ['a scale is zero', changed((bytes) => bytes.fill(0, 131, 139))],
  [
    'its table of chunks is missing',
    changed((bytes) => bytes.fill(1, 227, 235).fill(130, 104, 105)),
  ],
  ['point 1 of 2 could not be decompressed', changed((bytes) => (bytes[104] = 130))],
])('refused: %s', async (cause, bytes) => {
  await expect(read('a.laz', bytes, { decoder: LAZ_PERF })).rejects.toThrow(cause);
});
