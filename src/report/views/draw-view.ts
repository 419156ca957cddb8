import { MathUtils } from 'three';
import type { Camera } from './camera.js';
import type { Cloud, Drawing, Strokes } from './drawing.js';
import { Raster } from './raster.js';
import { traceSurfaces } from './trace-surfaces.js';

/** In pixels: how far behind a surface something may lie and still count as on it. */
const ON_SURFACE = 4;
/** A point under a slanted surface is further behind it, along the ray, than it is deep. */
const SLANT = 4;
const POINT_SIDES = { least: 2, most: 7 };
const STROKE_SIDE = 3;

export function drawView(drawing: Drawing, camera: Camera): Raster {
  const raster = new Raster(camera.framing.width, camera.framing.height);
  traceSurfaces(raster, camera, drawing.surfaces);
  for (const cloud of drawing.clouds) drawCloud(raster, camera, cloud);
  for (const strokes of drawing.strokes) drawStrokes(raster, camera, strokes);
  return raster;
}

function drawCloud(raster: Raster, camera: Camera, cloud: Cloud): void {
  const { points, colourOf, depthUnder, noise } = cloud;
  const { width, height, pixel: pixelSide } = camera.framing;
  const shown: number[] = [];
  for (let point = 0; 3 * point < points.length; point++) {
    const [x, y, depth] = camera.project(points, 3 * point);
    if (!(x >= 0 && x < width && y >= 0 && y < height && depth >= 0)) continue;
    const slack = ON_SURFACE * pixelSide + SLANT * (depthUnder?.(point) ?? 0);
    if (depth <= raster.depths[Math.floor(y) * width + Math.floor(x)] + slack) shown.push(point);
  }
  // Fewer points are drawn larger, so that they roughly fill a part that takes a third of the view.
  const spacing = Math.round(Math.sqrt((width * height) / 3 / shown.length));
  const side = MathUtils.clamp(spacing, POINT_SIDES.least, POINT_SIDES.most);
  const depths = new Float64Array(width * height).fill(Infinity);
  for (const point of shown) {
    const [x, y, depth] = camera.project(points, 3 * point);
    const colour = colourOf(point);
    raster.square(x, y, side, (pixel) => {
      // If the nearest point always won, a noisy scan would show only its outermost points.
      if (depth >= depths[pixel] - noise) return;
      depths[pixel] = depth;
      raster.colours[pixel] = colour;
      // A pale point needs some shade to show against the paper.
      if (raster.depths[pixel] === Infinity) raster.light[pixel] = 0.85;
    });
  }
}

function drawStrokes(raster: Raster, camera: Camera, { ends, colour }: Strokes): void {
  const { width, height, pixel: pixelSide } = camera.framing;
  for (let at = 0; at < ends.length; at += 2) {
    const [from, to] = [camera.project(ends[at]), camera.project(ends[at + 1])];
    const [firstX, lastX] = sharesWithin(from[0], to[0], width);
    const [firstY, lastY] = sharesWithin(from[1], to[1], height);
    const step = 1 / Math.max(Math.hypot(to[0] - from[0], to[1] - from[1]), 1);
    const last = Math.min(lastX, lastY, 1);
    for (
      let share = Math.max(firstX, firstY, 0), count = 0;
      share <= last;
      share += step, count++
    ) {
      const [x, y, depth] = from.map((start, axis) => MathUtils.lerp(start, to[axis], share));
      const middle = Math.floor(y) * width + Math.floor(x);
      const isHidden = depth > raster.depths[middle] + ON_SURFACE * pixelSide;
      if (depth < 0 || (isHidden && count % 8 > 3)) continue;
      raster.square(x, y, isHidden ? 1 : STROKE_SIDE, (pixel) => {
        raster.colours[pixel] = colour;
        raster.light[pixel] = 1;
      });
    }
  }
}

/** The stretch of a line, as shares of its length, in which one coordinate is from 0 to `size`. */
function sharesWithin(from: number, to: number, size: number): [number, number] {
  if (from === to) return from >= 0 && from < size ? [0, 1] : [1, 0];
  const [low, high] = [-from / (to - from), (size - from) / (to - from)];
  return [Math.min(low, high), Math.max(low, high)];
}
