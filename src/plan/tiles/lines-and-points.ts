import { partsOf, perRevision, type AnyTree } from '../../analysis/any-tree.js';
import { advance, subtract, type Vec3 } from '../../geometry/vector.js';
import { SceneTree } from '../../tree/scene-tree.js';
import { clipSegment } from '../clip.js';
import {
  between,
  distanceBetween,
  longestSide,
  rectAround,
  rectsMeet,
  type Vec2,
} from '../rect.js';
import { FIELD_SIZE, type HeightField } from './height-field.js';

const SAMPLES = { minX: -1, minY: -1, maxX: FIELD_SIZE, maxY: FIELD_SIZE };

/** The instances that hold points or lines, which rays would miss. */
export const linesAndPointsOf = perRevision(
  (tree: AnyTree) =>
    new SceneTree(partsOf(tree).filter((part) => part.tree.primitives.kind !== 'triangles')),
);

/** For each sample, the height of the highest point or line there, or -Infinity. */
export function rasterizeLinesAndPoints(field: HeightField): Float64Array {
  const { projection, ceiling, pixel } = field;
  const linesAndPoints = linesAndPointsOf(field.tree);
  const heights = new Float64Array(FIELD_SIZE ** 2).fill(-Infinity);
  const sampleAt = (point: Vec3): Vec2 => field.toSample(projection.toPlan(point));
  const view = rectAround([field.toPlan([-1, -1]), field.toPlan([FIELD_SIZE, FIELD_SIZE])]);

  /** Draws a dot of 2 × 2 samples. */
  function plot([x, y]: Vec2, height: number): void {
    for (let row = Math.max(Math.floor(y), 0); row <= y + 1 && row < FIELD_SIZE; row++) {
      for (
        let column = Math.max(Math.floor(x), 0);
        column <= x + 1 && column < FIELD_SIZE;
        column++
      ) {
        heights[row * FIELD_SIZE + column] = Math.max(heights[row * FIELD_SIZE + column], height);
      }
    }
  }

  function plotSegment(low: Vec3, high: Vec3): void {
    const [from, to] = [projection.heightOf(low), projection.heightOf(high)];
    if (from > to) return plotSegment(high, low);
    if (from > ceiling) return;
    if (to > ceiling) high = advance(low, subtract(high, low), (ceiling - from) / (to - from));
    const [start, end] = [sampleAt(low), sampleAt(high)];
    const [first, last] = clipSegment(start, end, SAMPLES);
    if (!first) return;
    const length = distanceBetween(start, end);
    const count = Math.ceil(distanceBetween(first, last));
    for (let step = 0; step <= count; step++) {
      const place = between(first, last, step / (count || 1));
      const share = length > 0 ? distanceBetween(start, place) / length : 1;
      plot(place, from + share * (Math.min(to, ceiling) - from));
    }
  }

  linesAndPoints.traverse({
    enter(box) {
      const rect = projection.rectOf(box);
      const [low, high] = projection.heightsOf(box);
      if (low > ceiling || !rectsMeet(rect, view)) return false;
      if (high > ceiling || longestSide(rect) > pixel) return true;
      // All that is in it falls on one pixel.
      plot(sampleAt(box.min), high);
      return false;
    },
    visit(id) {
      const [a, b = a] = linesAndPoints.corners(id);
      plotSegment(a, b);
    },
  });
  return heights;
}
