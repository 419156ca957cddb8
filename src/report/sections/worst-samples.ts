import type { Box, Vec3 } from 'boxwood-bvh';
import type { Field } from 'boxwood-bvh/analysis';
import { pointAt } from '../point-at.js';
import { MAX_CLOSE_UPS } from '../report.js';

export interface Sample {
  point: Vec3;
  value: number;
  isIsolated?: boolean;
}

/** Samples are gathered in a grid with this many cells along the model's diagonal. */
const CELLS = 48;
/** Marked places are at least this many cells apart. */
const SEPARATION = 4;
/** The grid has a border, which takes the samples outside the box. */
const SIDE = CELLS + 3;
const NEIGHBOURS = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => x + SIDE * (y + SIDE * z))),
);

/**
 * The worst place, and then the worst sample of each other flaw, worst first. A flaw is a connected
 * region whose `badness` is over `least`, and differs from its worst by less than half. Samples
 * that are `isIsolated` form no flaw, so that stray points cannot crowd out a dent.
 */
export function worstSamples(
  worst: Sample,
  { points, values }: Field,
  { min, max }: Box,
  badness: (value: number) => number,
  least: number,
  isIsolated?: (sample: number) => boolean,
): Sample[] {
  const size = Math.hypot(...max.map((high, axis) => high - min[axis])) / CELLS || 1;
  const cellOf = (point: Vec3): number =>
    point.reduceRight(
      (cell, at, axis) =>
        cell * SIDE + Math.min(Math.max(Math.floor((at - min[axis]) / size) + 1, 0), CELLS + 1),
      0,
    );
  const cells = new Map<number, Sample>();
  values.forEach((value, at) => {
    if (!(badness(value) > least)) return;
    const point = pointAt(points, at);
    const cell = cellOf(point);
    const isWorse = !cells.has(cell) || badness(value) > badness(cells.get(cell)!.value);
    if (isWorse && !isIsolated?.(at)) cells.set(cell, { point, value });
  });

  const chosen: Sample[] = [];
  const marked = new Set<number>();
  const isNear = (a: Sample, b: Sample): boolean =>
    Math.hypot(...a.point.map((at, axis) => at - b.point[axis])) < SEPARATION * size;
  for (const sample of [
    worst,
    ...[...cells.values()].sort((a, b) => badness(b.value) - badness(a.value)),
  ]) {
    if (chosen.length === MAX_CLOSE_UPS) break;
    const own = cellOf(sample.point);
    // Beside a worse flaw lies its own flank, and beside that flank the rest of it.
    const isFlank = NEIGHBOURS.some((step) => marked.has(own + step));
    if (isFlank || chosen.some((other) => !other.isIsolated && isNear(sample, other))) {
      marked.add(own);
      continue;
    }
    chosen.push(sample);
    if (sample.isIsolated) continue;
    const level = badness(sample.value) - Math.abs(sample.value) / 2;
    // The flaw grows while it is read.
    const flaw = new Set([own]);
    for (const cell of flaw) {
      marked.add(cell);
      for (const step of NEIGHBOURS) {
        const other = cells.get(cell + step);
        if (other && badness(other.value) >= level) flaw.add(cell + step);
      }
    }
  }
  return chosen;
}
