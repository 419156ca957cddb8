import { blankCorners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { FLOAT32_STEP, looksRounded, significantDigits } from '../../geometry/rounding.js';
import { hasArea } from '../../geometry/span.js';
import { blankVector } from '../../geometry/vector.js';
import type { FileRounding, Vec3 } from '../../index.js';
import type { MeshPart, PartKind } from '../mesh-file.js';

type Stored = Pick<MeshPart, 'positions' | 'indices'>;
/** A vertex of a part as its file has it, in float64. */
type ReadOriginal = (vertex: number, target: Vec3) => Vec3;

const SAMPLED_VERTICES = 256;
/** Programs write at least six digits, or six decimals. Shorter numbers count as exact. */
const MIN_DIGITS = 6;
/** One or two long numbers may be typed dimensions. This many show that the file rounds. */
const MIN_LONG_NUMBERS = 4;

/**
 * Estimates how the file rounded a part's numbers, and finds the triangles that float32 collapsed.
 */
export function roundingOf(
  kind: PartKind,
  stored: Stored,
  readOriginal: ReadOriginal,
): FileRounding {
  return {
    step: sampledStep(stored.positions.length / 3, readOriginal),
    flattened: kind === 'triangles' ? findFlattened(stored, readOriginal) : new Uint32Array(),
  };
}

/** Estimates the step to which a file rounded these positions. */
export function roundingStepOf({ items, length }: { items: Float64Array; length: number }): number {
  return sampledStep(length / 3, (vertex, target) => vectorAt(items, vertex, target));
}

function sampledStep(count: number, readOriginal: ReadOriginal): number {
  const sample = new Set<number>();
  for (let vertex = 0; vertex < count; vertex += Math.ceil(count / SAMPLED_VERTICES)) {
    for (const value of readOriginal(vertex, blankVector())) sample.add(Math.abs(value));
  }
  return stepOf([...sample].filter((value) => value > 0));
}

/** The rounding step: the ulp of the largest for float32 values, else the last decimal's value. */
function stepOf(values: number[]): number {
  if (values.every((value) => Math.fround(value) === value)) {
    return values.some(looksRounded) ? FLOAT32_STEP * Math.max(...values) : 0;
  }
  const digits = values.map(significantDigits);
  const lastPlaces = values.map((value, at) => Math.floor(Math.log10(value)) + 1 - digits[at]);
  const most = Math.max(...digits);
  const place = Math.max(...lastPlaces.filter((_, at) => digits[at] === most));
  const long = values.filter((_, at) => digits[at] === most || lastPlaces[at] === place);
  const isCutOff = long.length >= MIN_LONG_NUMBERS && Math.max(most, -place) >= MIN_DIGITS;
  return isCutOff ? 10 ** place : 0;
}

function findFlattened({ positions, indices }: Stored, readOriginal: ReadOriginal): Uint32Array {
  const triangle = blankCorners();
  const flattened: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    for (let at = 0; at < 3; at++) vectorAt(positions, indices[first + at], triangle[at]);
    if (hasArea(triangle)) continue;
    for (let at = 0; at < 3; at++) readOriginal(indices[first + at], triangle[at]);
    if (hasArea(triangle)) flattened.push(first / 3);
  }
  return Uint32Array.from(flattened);
}
