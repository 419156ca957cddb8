import earcut from 'earcut';
import { dot, subtract, type Vec3, type VectorLike } from '../../geometry/vector.js';
import { planeAxes } from './cutting-plane.js';
import type { Section, SectionLoop } from './section.js';

/** Triangles that fill one outline, around its holes. */
export interface Cap {
  outline: SectionLoop;
  points: Vec3[];
  /** Three places in `points` for each triangle. */
  indices: number[];
}

/** Each closed outline, followed by its holes. */
export function solidsOf({ loops }: Section): SectionLoop[][] {
  const solids = new Map<number, SectionLoop[]>();
  loops.forEach((loop, index) => {
    if (loop.holeIn !== null) solids.get(loop.holeIn)!.push(loop);
    else if (loop.closed) solids.set(index, [loop]);
  });
  return [...solids.values()];
}

/** Fills a section, to draw a cut model as solid. `normal` is that of the section's plane. */
export function sectionCaps(section: Section, normal: VectorLike): Cap[] {
  const { right, up } = planeAxes(normal);
  return solidsOf(section).map((loops) => {
    const points = loops.flatMap((loop) => loop.points);
    const offsets = points.map((point) => subtract(point, points[0]));
    let start = 0;
    const holeStarts = loops.slice(0, -1).map((loop) => (start += loop.points.length));
    const flat = offsets.flatMap((offset) => [dot(offset, right), dot(offset, up)]);
    return { outline: loops[0], points, indices: earcut(flat, holeStarts) };
  });
}
