import { expect, test } from 'vitest';
import { formatBytes, formatDuration, formatNumber } from '../../src/text/format-number.js';
import { parseCount, parseNumber } from '../../src/viewer/widgets/number-field.js';
import { Units } from '../../src/viewer/widgets/units.js';

test('numbers keep their whole digits and lose their noise', () => {
  const values = [0, -0, 0.1 + 0.2, 1234567.89, -0.000123456789, 2.5e-9];
  expect(values.map((value) => formatNumber(value))).toEqual([
    '0',
    '0',
    '0.3',
    '1234568',
    '-0.00012346',
    '2.5e-9',
  ]);
  expect([0, 999, 1500, 2.5e9].map(formatBytes)).toEqual(['0 B', '999 B', '1.5 kB', '2.5 GB']);
  expect([0.42, 61_500].map(formatDuration)).toEqual(['0.42 ms', '61.5 s']);
});

test('coordinates resolve the model at any scale and place', () => {
  const units = new Units();
  units.setModelSize(30);
  expect(units.point([500000.12347, 5000000.1, -1e-9])).toBe('500000.1235, 5000000.1, 0');
  units.setModelSize(2e-4);
  expect(units.point([0.000123456789, 0, 0])).toBe('0.000123457, 0, 0');
});

test('a typed number takes either decimal sign, and nothing that could be misread', () => {
  const read = (...texts) => texts.map(parseNumber);
  expect(read('1,5', '1.5', ' -,5 ', '−2', '1e-3', '7.')).toEqual([1.5, 1.5, -0.5, -2, 0.001, 7]);
  expect(read('', '1,234.5', '1,2,3', '1 5', '0x10', '5mm', '-')).toEqual(Array(7).fill(NaN));
});

test('a field of whole numbers takes thousands separators', () => {
  const texts = ['1,920', '1,000', '1,234,567', '22,5', '0,125', '1,920.5', '19px'];
  expect(texts.map(parseCount)).toEqual([1920, 1000, 1234567, 22.5, 0.125, NaN, NaN]);
});
