import type { Canvas2d } from '../drawing/paint-figures.js';
import { PLAN_COLOURS } from '../drawing/palette.js';
import type { PlanCamera } from '../plan-camera.js';
import { TILE_SIZE, tileRect } from './tile-address.js';
import type { TilePatch } from './tile-layer.js';

/** Covers the whole canvas, which has `pixelRatio` pixels to each of the camera's. */
export function paintTiles(
  context: Canvas2d,
  patches: TilePatch[],
  camera: PlanCamera,
  pixelRatio = 1,
): void {
  context.resetTransform();
  context.fillStyle = PLAN_COLOURS.background;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.fillStyle = PLAN_COLOURS.placeholder;
  // On whole device pixels, or seams would show between tiles.
  const pixelAt = (x: number, y: number): number[] =>
    camera.toScreen([x, y]).map((coordinate) => Math.round(coordinate * pixelRatio));

  for (const { tile, from, image } of patches) {
    const { minX, minY, maxX, maxY } = tileRect(tile);
    const [left, top] = pixelAt(minX, maxY);
    const [right, bottom] = pixelAt(maxX, minY);
    const target = [left, top, right - left, bottom - top] as const;
    const across = 2 ** (tile.level - from.level);
    const side = TILE_SIZE / across;
    const x = (tile.x - from.x * across) * side;
    const y = TILE_SIZE - (tile.y - from.y * across + 1) * side;
    if (image) context.drawImage(image, x, y, side, side, ...target);
    else context.fillRect(...target);
  }
}
