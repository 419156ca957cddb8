import { longestSide, padRect, rectAround, type Rect, type Vec2 } from './rect.js';

/** How far one can zoom out and in, as multiples of the scale at which the model fills the view. */
const MIN_ZOOM = 2 ** -6;
const MAX_ZOOM = 2 ** 20;
/**
 * A pixel is at least this fraction of the largest coordinate, so float64 still resolves it well.
 */
const MIN_PIXEL_SHARE = 2 ** -42;

/**
 * Maps the plan, whose y runs up, to the screen, whose y runs down from the top left corner.
 * Screen lengths are CSS pixels. All is float64, so a site far from zero does not jitter.
 */
export class PlanCamera {
  center: Vec2 = [0, 0];
  /** Pixels per unit of the plan. */
  scale = 1;
  /** The bounds of the model in the plan. They limit the zoom. */
  extent: Rect | null = null;

  constructor(
    public width = 1,
    public height = 1,
  ) {}

  toScreen([x, y]: Vec2): Vec2 {
    const { center, scale } = this;
    return [this.width / 2 + (x - center[0]) * scale, this.height / 2 - (y - center[1]) * scale];
  }

  toPlan([x, y]: Vec2): Vec2 {
    const { center, scale } = this;
    return [center[0] + (x - this.width / 2) / scale, center[1] - (y - this.height / 2) / scale];
  }

  /** The screen itself, with `padding` pixels more at each side. */
  screenBox(padding = 0): Rect {
    return padRect({ minX: 0, minY: 0, maxX: this.width, maxY: this.height }, padding);
  }

  /** The part of the plan that is in view, with `padding` pixels more at each side. */
  worldBox(padding = 0): Rect {
    const corners = [this.toPlan([0, 0]), this.toPlan([this.width, this.height])];
    return padRect(rectAround(corners), padding / this.scale);
  }

  /** Drags the plan by so many pixels. */
  pan(right: number, down: number): void {
    this.center = this.toPlan([this.width / 2 - right, this.height / 2 - down]);
  }

  /** Zooms by `factor`. What is at `pixel` stays there. */
  zoomAt(factor: number, pixel: Vec2 = [this.width / 2, this.height / 2]): void {
    const held = this.toPlan(pixel);
    this.scale = this.limited(this.scale * factor);
    this.place(held, pixel);
  }

  /** Shows all of `rect`, in the middle of the pixels `within`. */
  fit(rect: Rect, within = this.screenBox()): void {
    const scale = Math.min(
      (within.maxX - within.minX) / (rect.maxX - rect.minX),
      (within.maxY - within.minY) / (rect.maxY - rect.minY),
    );
    this.scale = this.limited(scale > 0 && scale < Infinity ? scale : 1);
    this.place(middleOf(rect), middleOf(within));
  }

  private place(point: Vec2, pixel: Vec2): void {
    this.center = point;
    this.pan(pixel[0] - this.width / 2, pixel[1] - this.height / 2);
  }

  private limited(scale: number): number {
    const { extent } = this;
    if (!extent) return scale;
    const filling = Math.max(Math.min(this.width, this.height), 1) / (longestSide(extent) || 1);
    const reach = Math.max(-extent.minX, -extent.minY, extent.maxX, extent.maxY);
    const most = Math.min(filling * MAX_ZOOM, 1 / (reach * MIN_PIXEL_SHARE));
    return Math.min(Math.max(scale, filling * MIN_ZOOM), most);
  }
}

const middleOf = ({ minX, minY, maxX, maxY }: Rect): Vec2 => [(minX + maxX) / 2, (minY + maxY) / 2];
