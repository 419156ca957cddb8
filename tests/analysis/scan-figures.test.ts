import { coverage, deviation, percentiles } from 'boxwood-bvh/analysis';
import { MathUtils } from 'three';
import { expect, test } from 'vitest';
import { cloudOf, random, scanOf } from './scans.js';
import { block, treeOf } from './solids.js';

const faces = block([0, 0, 0], [10, 10, 10]);
const cube = treeOf(faces);

test('percentiles are those of a sorted list that repeats each value by its weight', () => {
  MathUtils.seededRandom(1);
  const values = Float64Array.from({ length: 500 }, () => Math.round(200 * random() - 120));
  const weights = values.map(() => Math.floor(4 * random()));
  values[7] = Infinity;
  const percentages = [0, 1, 25, 50, 95, 99.9, 100];
  for (const absolute of [false, true]) {
    const list = [...values]
      .flatMap((value, at) => Array(weights[at]).fill(absolute ? Math.abs(value) : value))
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    const expected = percentages.map(
      (each) => list[Math.max(Math.ceil((list.length * each) / 100) - 1, 0)],
    );
    const found = percentiles({ values, weights }, percentages, { absolute });
    expect(found.map((value) => value + 0)).toEqual(expected.map((value) => value + 0));
  }
  expect(() => percentiles({ values, weights }, [101])).toThrow('from 0 to 100');
  expect(percentiles({ values, weights: weights.fill(0) }, [50])).toEqual([NaN]);
});

test('the standard deviation is about the mean, however large that is', () => {
  const heights = [2, 4, 4, 4, 5, 5, 7, 9].map((height) => 1e6 + height / 1000);
  const result = deviation(cube, cloudOf(heights.map((z) => [5, 5, z])));
  expect(result.standardDeviation).toBeCloseTo(0.002, 8);
});

test('coverage is the share of the area that was scanned, whatever strays there are', () => {
  MathUtils.seededRandom(2);
  const scan = scanOf(faces, 30_000, 0.01);
  expect(coverage(cube, cloudOf(scan)).share).toBeGreaterThan(0.999);
  const strays = Array.from({ length: 200 }, () => [0, 1, 2].map(() => 40 * random() - 15));
  const half = coverage(cube, cloudOf([...scan.filter(([x]) => x < 5), ...strays]));
  expect(half.share).toBeGreaterThan(0.5);
  expect(half.share).toBeLessThan(0.5 + (40 * half.radius) / 600);
  expect(half.unseenPoint[0]).toBeGreaterThan(7);
});

test('a point covers a disc of the given radius, and a few points do not cover a part', () => {
  const { share } = coverage(cube, cloudOf([[5, 5, 10]]), { radius: 4 });
  expect(share).toBeCloseTo((16 * Math.PI) / 600, 2);
  expect(coverage(cube, cloudOf(faces.flat().slice(0, 30))).share).toBeLessThan(0.03);
  expect(coverage(cube, cube)).toMatchObject({ share: 1, unseenPoint: null });
  expect(() => coverage(cube, cube, { radius: -1 })).toThrow('must be a length');
});

test('a scan of one side of a thin sheet does not cover the other', () => {
  MathUtils.seededRandom(3);
  const sheet = block([0, 0, 0], [100, 100, 0.5]);
  const top = scanOf(sheet, 20_000, 0.01).filter(([, , z]) => z > 0.4);
  expect(coverage(treeOf(sheet), cloudOf(top)).share).toBeCloseTo(0.5, 1.5);
});
