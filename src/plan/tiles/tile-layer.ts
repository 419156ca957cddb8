import type { PlanCamera } from '../plan-camera.js';
import { padRect, type Rect } from '../rect.js';
import {
  childTiles,
  levelFor,
  parentTile,
  TILE_BYTES,
  tileKey,
  visibleTiles,
  type TileAddress,
} from './tile-address.js';
import { TileCache, type Bitmap } from './tile-cache.js';

/** One picture, at every scale. */
export interface TileSource<Image extends Bitmap = ImageBitmap> {
  /** Nothing is drawn outside it. */
  extent: Rect;
  /** `signal` aborts when the tile is no longer wanted. An image that still comes is closed. */
  render(tile: TileAddress, signal: AbortSignal): Promise<Image>;
}

export interface TileLayerOptions {
  /** The most bytes of bitmaps that are held. @defaultValue 96 MiB */
  budget?: number;
  /** How many tiles are asked for at once. @defaultValue 4 */
  concurrency?: number;
  /** A tile has arrived, so a frame is due. */
  onTile?: () => void;
  /** A tile failed. It is not asked for again until it has been out of view. */
  onError: (error: unknown) => void;
}

/** What to draw where `tile` belongs: part or all of the image of tile `from`, or a placeholder. */
export interface TilePatch<Image extends Bitmap = ImageBitmap> {
  tile: TileAddress;
  from: TileAddress;
  image: Image | null;
}

/**
 * How many coarser levels are searched for a fallback. At 8 levels up, a tile covers just one
 * pixel.
 */
const FALLBACK_LEVELS = 8;
/** The fraction of the budget for the tiles in view. The rest is for fallback tiles. */
const VISIBLE_SHARE = 0.75;
/** In tile pixels: outlines and points reach a little beyond the model. */
const BLEED = 3;

/** Requests the tiles in view, and says what to draw until they arrive. */
export class TileLayer<Image extends Bitmap = ImageBitmap> {
  readonly cache: TileCache<Image>;
  private source: TileSource<Image> | null = null;
  /** The tiles that are in view but not cached, from the centre outward. */
  private readonly missing = new Map<string, TileAddress>();
  private readonly requests = new Map<string, AbortController>();
  /** Cancelled requests count until they settle, since a worker is still busy with each. */
  private running = 0;

  constructor(private readonly options: TileLayerOptions) {
    this.cache = new TileCache(options.budget ?? 96 * 2 ** 20);
  }

  /** Whether every tile of the last frame was there. */
  get isComplete(): boolean {
    return this.missing.size === 0;
  }

  /** Whether tiles of the last frame are still to come. One that has failed is not. */
  get isLoading(): boolean {
    return !this.isComplete && this.running > 0;
  }

  /** Drops every tile, held or on its way. Null frees the layer. */
  setSource(source: TileSource<Image> | null): void {
    this.source = source;
    this.missing.clear();
    this.cancelUnwanted();
    this.cache.clear();
  }

  /**
   * Call this for each frame. Draw the patches at once and in order, because their images may be
   * closed later.
   */
  update(camera: PlanCamera, pixelRatio = 1): TilePatch<Image>[] {
    const tiles = this.tilesInView(camera, pixelRatio);
    this.missing.clear();
    const patches = tiles.flatMap((tile) => {
      const image = this.cache.get(tileKey(tile));
      if (image) return [{ tile, from: tile, image }];
      this.missing.set(tileKey(tile), tile);
      return [this.coarserPatch(tile), ...this.finerPatches(tile)];
    });
    // Touch the tiles in view last, so that the cache evicts fallback tiles before them.
    for (const tile of tiles) this.cache.get(tileKey(tile));
    this.cancelUnwanted();
    this.requestMissing();
    return patches;
  }

  /**
   * Uses a coarser level if the tiles would not fit in the cache, where they would keep evicting
   * each other.
   */
  private tilesInView(camera: PlanCamera, pixelRatio: number): TileAddress[] {
    if (!this.source) return [];
    const room = Math.floor((VISIBLE_SHARE * this.cache.budget) / TILE_BYTES);
    for (let level = levelFor(camera.scale * pixelRatio); ; level--) {
      const tiles = visibleTiles(camera, level, padRect(this.source.extent, BLEED * 2 ** -level));
      // Four tiles meet at the origin on every level.
      if (tiles.length <= Math.max(room, 4)) return tiles.slice(0, room);
    }
  }

  private coarserPatch(tile: TileAddress): TilePatch<Image> {
    let from = tile;
    for (let step = 0; step < FALLBACK_LEVELS; step++) {
      from = parentTile(from);
      const image = this.cache.get(tileKey(from));
      if (image) return { tile, from, image };
    }
    return { tile, from: tile, image: null };
  }

  private finerPatches(tile: TileAddress): TilePatch<Image>[] {
    return childTiles(tile)
      .map((child) => ({ tile: child, from: child, image: this.cache.get(tileKey(child)) ?? null }))
      .filter(({ image }) => image);
  }

  private cancelUnwanted(): void {
    for (const [key, request] of this.requests) {
      if (this.missing.has(key)) continue;
      this.requests.delete(key);
      request.abort();
    }
  }

  private requestMissing(): void {
    for (const [key, tile] of this.missing) {
      if (this.running >= (this.options.concurrency ?? 4)) return;
      if (!this.requests.has(key)) void this.requestTile(key, tile);
    }
  }

  private async requestTile(key: string, tile: TileAddress): Promise<void> {
    const request = new AbortController();
    this.requests.set(key, request);
    this.running++;
    try {
      const image = await this.source!.render(tile, request.signal);
      if (request.signal.aborted) return image.close();
      this.requests.delete(key);
      this.missing.delete(key);
      this.cache.set(key, image);
      this.options.onTile?.();
    } catch (error) {
      if (!request.signal.aborted) this.options.onError(error);
    } finally {
      this.running--;
      this.requestMissing();
    }
  }
}
