import type { PlanCamera } from '../plan-camera.js';
import { rectsMeet, type Rect } from '../rect.js';

/** The side of a tile, in its own pixels. */
export const TILE_SIZE = 256;
export const TILE_BYTES = 4 * TILE_SIZE ** 2;

/** At level L a unit of the plan is 2^L tile pixels. Tile (0, 0) is up and right of the origin. */
export interface TileAddress {
  level: number;
  x: number;
  y: number;
}

/**
 * Tiles may be magnified by up to 2 to this power before the next level, which costs four times as
 * much, is used.
 */
const STRETCH = 0.2;

export const tileKey = ({ level, x, y }: TileAddress): string => `${level}/${x}/${y}`;

const tileSide = (level: number): number => TILE_SIZE * 2 ** -level;

/** The level that is sharp with so many device pixels to a unit of the plan. */
export function levelFor(deviceScale: number): number {
  return Math.ceil(Math.log2(deviceScale) - STRETCH) + 0;
}

export function tileRect({ level, x, y }: TileAddress): Rect {
  const side = tileSide(level);
  return { minX: x * side, minY: y * side, maxX: (x + 1) * side, maxY: (y + 1) * side };
}

export function parentTile({ level, x, y }: TileAddress): TileAddress {
  return { level: level - 1, x: Math.floor(x / 2), y: Math.floor(y / 2) };
}

export function childTiles({ level, x, y }: TileAddress): TileAddress[] {
  return [0, 1, 2, 3].map((at) => ({
    level: level + 1,
    x: 2 * x + (at & 1),
    y: 2 * y + (at >> 1),
  }));
}

/** The tiles of a level that are in view and meet `extent`, the one at the centre first. */
export function visibleTiles(camera: PlanCamera, level: number, extent: Rect): TileAddress[] {
  const view = camera.worldBox();
  if (!rectsMeet(view, extent)) return [];
  const side = tileSide(level);
  const [left, bottom, right, top] = [
    Math.max(view.minX, extent.minX),
    Math.max(view.minY, extent.minY),
    Math.min(view.maxX, extent.maxX),
    Math.min(view.maxY, extent.maxY),
  ].map((coordinate) => Math.floor(coordinate / side));

  const tiles: TileAddress[] = [];
  for (let row = 0; row <= top - bottom; row++) {
    for (let column = 0; column <= right - left; column++) {
      tiles.push({ level, x: left + column, y: bottom + row });
    }
  }
  const [centerX, centerY] = camera.center.map((coordinate) => coordinate / side - 0.5);
  const offCenter = ({ x, y }: TileAddress): number => Math.hypot(x - centerX, y - centerY);
  return tiles.sort((a, b) => offCenter(a) - offCenter(b));
}
