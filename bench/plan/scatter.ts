import type { Rect } from 'boxwood-bvh/plan';
import { MathUtils } from 'three';

/** Items are this far apart on average, however many there are. */
const SPACING = 10;
/** Holds about 200 items. */
export const VIEW = { width: 160, height: 100 };

const sideFor = (count: number): number => SPACING * Math.sqrt(count);

/** Boxes of 2 to 10 units a side, at random in a square around the origin. */
export function scatter(count: number): Rect[] {
  MathUtils.seededRandom(1);
  return Array.from({ length: count }, () => {
    const [x, y, width, height] = [0, 0, 0, 0].map(() => MathUtils.seededRandom());
    const [minX, minY] = [x, y].map((share) => (share - 0.5) * sideFor(count));
    return { minX, minY, maxX: minX + 2 + 8 * width, maxY: minY + 2 + 8 * height };
  });
}

/** A view that pans round the origin. */
export function viewAt(frame: number, count: number): Rect {
  const radius = Math.max(sideFor(count) - 2 * VIEW.width, 0) / 2;
  const [x, y] = [radius * Math.cos(frame / 20), radius * Math.sin(frame / 20)];
  const [right, up] = [VIEW.width / 2, VIEW.height / 2];
  return { minX: x - right, minY: y - up, maxX: x + right, maxY: y + up };
}
