import { MathUtils } from 'three';
import type { Camera } from './camera.js';
import { drawCloud } from './draw-cloud.js';
import type { Drawing, Strokes } from './drawing.js';
import { ON_SURFACE, Raster } from './raster.js';
import { traceSurfaces } from './trace-surfaces.js';

const STROKE_SIDE = 3;

export function drawView(drawing: Drawing, camera: Camera): Raster {
  const raster = new Raster(camera.framing.width, camera.framing.height);
  traceSurfaces(raster, camera, drawing.surfaces);
  for (const cloud of drawing.clouds) drawCloud(raster, camera, cloud);
  for (const strokes of drawing.strokes) drawStrokes(raster, camera, strokes);
  return raster;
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
