import { cross, subtract } from '../../geometry/vector.js';
import type { AnyTree } from '../../analysis/any-tree.js';
import type { Projection } from '../projection.js';
import type { Rect, Vec2 } from '../rect.js';
import { TILE_SIZE, tileRect, type TileAddress } from './tile-address.js';

/** Samples a side: a tile's pixels and one more all round, so that edges join across tiles. */
export const SPAN = TILE_SIZE + 2;

/**
 * Where in its pixel a sample lies. Irrational, since models are drawn on grids, and a ray exactly
 * through a shared edge takes the tree's slow, exact path.
 */
const OFFSET_X = 0.5 + Math.SQRT2 / 64;
const OFFSET_Y = 0.5 + Math.PI / 256;

/** The first surface below a height, over one tile. Samples run right, and then down. */
export class HeightField {
  /** The side of a pixel, in the plan's units. */
  readonly pixel: number;
  /** -Infinity where there is no surface. */
  readonly heights: Float64Array;
  /** How much the surface rises for each unit to the right, and down. */
  readonly slopesX = new Float32Array(SPAN ** 2);
  readonly slopesY = new Float32Array(SPAN ** 2);
  private readonly rect: Rect;

  constructor(
    readonly tree: AnyTree,
    readonly projection: Projection,
    readonly ceiling: number,
    tile: TileAddress,
  ) {
    this.pixel = 2 ** -tile.level;
    this.rect = tileRect(tile);
    const { ids, heights } = this.cast(SPAN ** 2, (at) => [at % SPAN, Math.floor(at / SPAN)]);
    this.heights = heights;
    const known = new Map<number, Vec2>();
    ids.forEach((id, at) => {
      if (id < 0) return;
      let slope = known.get(id);
      if (!slope) known.set(id, (slope = this.slopeOf(id)));
      this.slopesX[at] = slope[0];
      this.slopesY[at] = slope[1];
    });
  }

  toPlan([column, row]: Vec2): Vec2 {
    const { rect, pixel } = this;
    return [rect.minX + (column - 1 + OFFSET_X) * pixel, rect.maxY - (row - 1 + OFFSET_Y) * pixel];
  }

  toSample([x, y]: Vec2): Vec2 {
    const { rect, pixel } = this;
    return [(x - rect.minX) / pixel + 1 - OFFSET_X, (rect.maxY - y) / pixel + 1 - OFFSET_Y];
  }

  /** Casts a ray at each of `count` places, given as a column and a row that need not be whole. */
  cast(count: number, placeOf: (at: number) => Vec2): { ids: Int32Array; heights: Float64Array } {
    const { projection, ceiling } = this;
    const away = projection.toWorld([0, 0], -1);
    const rays = new Float64Array(6 * count);
    for (let at = 0; at < count; at++) {
      const origin = projection.toWorld(this.toPlan(placeOf(at)), ceiling);
      for (let axis = 0; axis < 3; axis++) {
        rays[6 * at + axis] = origin[axis];
        rays[6 * at + 3 + axis] = away[axis];
      }
    }
    const { ids, distances } = this.tree.castRays(rays);
    return { ids, heights: distances.map((distance) => ceiling - distance) };
  }

  private slopeOf(id: number): Vec2 {
    const [a, b = a, c = a] = this.tree.corners(id);
    const normal = cross(subtract(b, a), subtract(c, a));
    const [right, up] = this.projection.toPlan(normal);
    const toward = this.projection.heightOf(normal);
    return toward === 0 ? [0, 0] : [-right / toward, up / toward];
  }
}
