import type { Box } from '../geometry/box.js';
import type { Vec3 } from '../geometry/vector.js';
import { rectAround, type Rect, type Vec2 } from './rect.js';

export type ViewName = 'top' | 'front' | 'side';
export type AxisName = 'x' | 'y' | 'z';

export const AXES: readonly AxisName[] = ['x', 'y', 'z'];

/** The directions that run right, up and toward the eye. Each triple is right-handed. */
const DIRECTIONS = {
  y: { top: ['+x', '-z', '+y'], front: ['+x', '+y', '+z'], side: ['-z', '+y', '+x'] },
  z: { top: ['+x', '+y', '+z'], front: ['+x', '+z', '-y'], side: ['+y', '+z', '+x'] },
};

/**
 * Converts between the file's coordinates and those of a view. It only swaps and negates, so it
 * rounds nothing. A point's height is how far it lies toward the eye.
 */
export class Projection {
  /** The axis that the view looks along. */
  readonly axis: AxisName;
  /** The same axis as a number: 0 for x, 1 for y and 2 for z. */
  readonly axisIndex: number;
  /** 1 if heights rise with that coordinate, and -1 if they fall. */
  readonly sign: number;
  /** The unit vector toward the eye. */
  readonly toward: Vec3;
  private readonly axes: number[];
  private readonly signs: number[];

  constructor(
    readonly view: ViewName,
    readonly up: 'y' | 'z',
  ) {
    const directions = DIRECTIONS[up][view];
    this.axes = directions.map(([, name]) => AXES.indexOf(name as AxisName));
    this.signs = directions.map(([sign]) => (sign === '+' ? 1 : -1));
    this.axisIndex = this.axes[2];
    this.axis = AXES[this.axisIndex];
    this.sign = this.signs[2];
    this.toward = this.toWorld([0, 0], 1);
  }

  toPlan(point: Vec3): Vec2 {
    const { axes, signs } = this;
    return [signs[0] * point[axes[0]], signs[1] * point[axes[1]]];
  }

  heightOf(point: Vec3): number {
    return this.sign * point[this.axisIndex];
  }

  toWorld([x, y]: Vec2, height: number): Vec3 {
    const { axes, signs } = this;
    const point: Vec3 = [0, 0, 0];
    // Adding zero turns -0 into 0.
    point[axes[0]] = signs[0] * x + 0;
    point[axes[1]] = signs[1] * y + 0;
    point[axes[2]] = signs[2] * height + 0;
    return point;
  }

  rectOf({ min, max }: Box): Rect {
    return rectAround([this.toPlan(min), this.toPlan(max)]);
  }

  heightsOf({ min, max }: Box): [low: number, high: number] {
    const [from, to] = [this.heightOf(min), this.heightOf(max)];
    return from < to ? [from, to] : [to, from];
  }
}
