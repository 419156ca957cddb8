/** In pixels: how far behind a surface something may lie and still count as on it. */
export const ON_SURFACE = 4;

/** A picture being drawn. Light is kept apart from colour, so that points take a surface's shading. */
export class Raster {
  readonly colours: Uint32Array;
  readonly light: Float32Array;
  readonly depths: Float64Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.colours = new Uint32Array(width * height).fill(0xffffff);
    this.light = new Float32Array(width * height).fill(1);
    this.depths = new Float64Array(width * height).fill(Infinity);
  }

  /** Visits the pixels of a square around a position. */
  square(x: number, y: number, side: number, visit: (pixel: number) => void): void {
    const [left, top] = [Math.round(x - side / 2), Math.round(y - side / 2)];
    const [right, bottom] = [Math.min(left + side, this.width), Math.min(top + side, this.height)];
    for (let row = Math.max(top, 0); row < bottom; row++) {
      for (let column = Math.max(left, 0); column < right; column++)
        visit(row * this.width + column);
    }
  }

  /** Three bytes for each pixel. */
  toRgb(): Uint8Array {
    const { colours, light } = this;
    const bytes = new Uint8Array(3 * colours.length);
    for (let pixel = 0; pixel < colours.length; pixel++) {
      bytes[3 * pixel] = Math.round((colours[pixel] >> 16) * light[pixel]);
      bytes[3 * pixel + 1] = Math.round(((colours[pixel] >> 8) & 0xff) * light[pixel]);
      bytes[3 * pixel + 2] = Math.round((colours[pixel] & 0xff) * light[pixel]);
    }
    return bytes;
  }
}
