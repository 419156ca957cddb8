import { MathUtils } from 'three';
import type { Camera } from './camera.js';
import type { Cloud } from './drawing.js';
import { ON_SURFACE, type Raster } from './raster.js';

/** How much further a slanted surface may run along a ray than across it. */
const SLANT = 4;
/** In pixels. A point that lies off every surface is no larger than `loose`. */
const RADII = { least: 1.5, loose: 2.5, most: 14 };
/** Discs of this many mean spacings leave few gaps between random points. */
const SPACINGS = 1.5;
/** The spacing is found from the squares of this side that hold a point. */
const TILE = 24;

/** Draws points as discs that just cover the surface under them. A pixel takes the nearest point. */
export function drawCloud(raster: Raster, camera: Camera, cloud: Cloud): void {
  const { points, colourOf, depthUnder, noise } = cloud;
  const { width, height, pixel: pixelSide } = camera.framing;
  const surfaceAt = (x: number, y: number): number =>
    raster.depths[Math.floor(y) * width + Math.floor(x)];
  const shown: number[] = [];
  const tiles = new Set<number>();
  let [near, far] = [Infinity, 0];
  for (let point = 0; 3 * point < points.length; point++) {
    const [x, y, depth] = camera.project(points, 3 * point);
    if (!(x >= 0 && x < width && y >= 0 && y < height && depth >= 0)) continue;
    if (depth > surfaceAt(x, y) + ON_SURFACE * pixelSide + SLANT * (depthUnder?.(point) ?? 0))
      continue;
    shown.push(point);
    tiles.add(Math.floor(y / TILE) * width + Math.floor(x / TILE));
    near = Math.min(near, depth);
    far = Math.max(far, depth);
  }
  const radius = MathUtils.clamp(
    SPACINGS * TILE * Math.sqrt(tiles.size / shown.length),
    RADII.least,
    RADII.most,
  );
  const step = SLANT * radius * pixelSide;
  const depths = new Float64Array(width * height).fill(Infinity);
  const gaps = new Float32Array(width * height);
  for (const point of shown) {
    const [x, y, depth] = camera.project(points, 3 * point);
    const [colour, surface] = [colourOf(point), surfaceAt(x, y)];
    // A fixture that took on the shading of the face behind it would look like a flaw of that face.
    const isInFront = surface - depth > noise + step;
    raster.square(x, y, Math.ceil(2 * radius), (pixel) => {
      const gap = Math.sqrt(
        ((pixel % width) + 0.5 - x) ** 2 + (Math.floor(pixel / width) + 0.5 - y) ** 2,
      );
      const isOnSameSurface = !isInFront && Math.abs(raster.depths[pixel] - surface) <= step;
      if (gap > (isOnSameSurface ? radius : Math.min(radius, RADII.loose))) return;
      // If the point nearest to the eye always won, a noisy scan would show only its outermost points.
      const isLevel = Math.abs(depth - depths[pixel]) <= noise + step;
      if (isLevel ? gap >= gaps[pixel] : depth > depths[pixel]) return;
      depths[pixel] = depth;
      gaps[pixel] = gap;
      raster.colours[pixel] = colour;
      // Without a surface's shading, depth gives a cloud its shape, and shows pale points on paper.
      if (isInFront || raster.depths[pixel] === Infinity)
        raster.light[pixel] = 0.92 - 0.3 * MathUtils.inverseLerp(near, far, depth);
    });
  }
}
