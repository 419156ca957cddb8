import type { AnyTree } from '../../analysis/any-tree.js';
import { boxAround } from '../../geometry/box.js';
import { box } from '../../geometry/queries.js';
import { cross, subtract } from '../../geometry/vector.js';
import type { Projection } from '../projection.js';
import { rectCorners, type Rect, type Vec2 } from '../rect.js';
import { TILE_SIZE, tileRect, type TileAddress } from './tile-address.js';

/** A tile's pixels and a border of one more, so that edges join across tiles. */
export const FIELD_SIZE = TILE_SIZE + 2;

/**
 * Where in its pixel a sample lies. Irrational, since models are drawn on grids, and a ray exactly
 * through a shared edge takes the tree's slow, exact path.
 */
const OFFSET_X = 0.5 + Math.SQRT2 / 64;
const OFFSET_Y = 0.5 + Math.PI / 256;

/** The side of the squares that are tried as a whole, before a ray is cast for each sample. */
const BLOCK = 13;
/** Heights that differ by less than this share of a pixel look the same. */
const FLAT_TOLERANCE = 0.01;

export const placeOfSample = (sample: number): Vec2 => [
  sample % FIELD_SIZE,
  Math.floor(sample / FIELD_SIZE),
];

/** The first surface below a height, over one tile. Samples run right, and then down. */
export class HeightField {
  /** The side of a pixel, in the plan's units. */
  readonly pixel: number;
  /** -Infinity where there is no surface. */
  readonly heights = new Float64Array(FIELD_SIZE ** 2);
  /** How much the surface rises for each unit to the right, and down. */
  readonly slopesX = new Float32Array(FIELD_SIZE ** 2);
  readonly slopesY = new Float32Array(FIELD_SIZE ** 2);
  private readonly rect: Rect;

  constructor(
    readonly tree: AnyTree,
    readonly projection: Projection,
    readonly ceiling: number,
    tile: TileAddress,
  ) {
    this.pixel = 2 ** -tile.level;
    this.rect = tileRect(tile);
    const toCast: number[] = [];
    for (let top = 0; top < FIELD_SIZE; top += BLOCK) {
      for (let left = 0; left < FIELD_SIZE; left += BLOCK) this.fillBlock(left, top, toCast);
    }
    this.castAt(toCast);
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

  /** Fills a block that is flat or empty. Otherwise it adds the block's samples to `toCast`. */
  private fillBlock(left: number, top: number, toCast: number[]): void {
    const [right, bottom] = [left, top].map((start) => Math.min(start + BLOCK, FIELD_SIZE) - 1);
    const height = this.flatHeightOf({ minX: left, minY: top, maxX: right, maxY: bottom });
    for (let row = top; row <= bottom; row++) {
      for (let at = row * FIELD_SIZE + left; at <= row * FIELD_SIZE + right; at++) {
        if (height === null) toCast.push(at);
        else this.heights[at] = height;
      }
    }
  }

  /**
   * The height of a block if it is flat, -Infinity if it is empty, and otherwise null. A horizontal
   * triangle under all four corners is under the whole block, and a box query then proves that
   * nothing stands on it, however thin.
   */
  private flatHeightOf(block: Rect): number | null {
    const { projection, ceiling, tree } = this;
    const corners = rectCorners(block);
    const { ids, heights } = this.cast(corners.length, (at) => corners[at]);
    const clearance = heights[0] + FLAT_TOLERANCE * this.pixel;
    const isLevel =
      ids[0] < 0 || Math.max(...heights) - Math.min(...heights) < FLAT_TOLERANCE * this.pixel;
    if (!isLevel || ids.some((id) => id !== ids[0])) return null;
    if (clearance >= ceiling) return heights[0];
    const { min, max } = boxAround([
      projection.toWorld(this.toPlan(corners[0]), clearance),
      projection.toWorld(this.toPlan(corners[2]), ceiling),
    ]);
    return tree.intersects(box(min, max)) ? null : heights[0];
  }

  private castAt(samples: number[]): void {
    const { ids, heights } = this.cast(samples.length, (at) => placeOfSample(samples[at]));
    const known = new Map<number, Vec2>();
    samples.forEach((sample, at) => {
      this.heights[sample] = heights[at];
      if (ids[at] < 0) return;
      let slope = known.get(ids[at]);
      if (!slope) known.set(ids[at], (slope = this.slopeOf(ids[at])));
      this.slopesX[sample] = slope[0];
      this.slopesY[sample] = slope[1];
    });
  }

  private slopeOf(id: number): Vec2 {
    const [a, b = a, c = a] = this.tree.corners(id);
    const normal = cross(subtract(b, a), subtract(c, a));
    const [right, up] = this.projection.toPlan(normal);
    const toward = this.projection.heightOf(normal);
    return toward === 0 ? [0, 0] : [-right / toward, up / toward];
  }
}
