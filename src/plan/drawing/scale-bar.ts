import type { PlanCamera } from '../plan-camera.js';
import { rectCorners, type Vec2 } from '../rect.js';
import type { Figure } from './figure.js';
import { PLAN_COLOURS } from './palette.js';

/** The bar is at most so many pixels long, and this share of the view. */
const LONGEST = 110;
const WIDTH_SHARE = 0.2;
const MARGIN = 20;
const TICK = 6;

/** The greatest of 1, 2 or 5 times a power of ten that is at most `limit`. */
export function roundLength(limit: number): number {
  const [digits, exponent] = limit.toExponential().split('e').map(Number);
  return Number(`${[5, 2, 1].find((step) => step <= digits)}e${exponent}`);
}

/** A bar of a round length, in the bottom left corner of the view. */
export function scaleBarFigures(camera: PlanCamera, format: (length: number) => string): Figure[] {
  const length = roundLength(Math.min(LONGEST, WIDTH_SHARE * camera.width) / camera.scale);
  const [left, right, base] = [MARGIN, MARGIN + length * camera.scale, camera.height - MARGIN];
  const backing = { minX: left - 8, minY: base - 24, maxX: right + 8, maxY: base + 7 };
  const bar: Vec2[] = [
    [left, base - TICK],
    [left, base],
    [right, base],
    [right, base - TICK],
  ];
  const { background, foreground } = PLAN_COLOURS;
  return [
    { type: 'path', lines: [rectCorners(backing)], closed: true, fill: background, opacity: 0.85 },
    { type: 'path', lines: [bar], stroke: foreground, width: 1.5 },
    { type: 'text', text: format(length), at: [(left + right) / 2, base - 9], fill: foreground },
  ];
}
