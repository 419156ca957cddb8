import { Triangle, Vector3 } from 'three';
import type { Camera } from './camera.js';
import { OVERLAP, toHex, type Surface } from './drawing.js';
import type { Raster } from './raster.js';

/** In the camera's axes. */
const LIGHT = new Vector3(-0.25, 0.45, 0.85).normalize();
/** Shading is mild, so that every colour can still be found in the legend. */
const AMBIENT = 0.76;
const OUTLINE_LIGHT = 0.45;
/** Faces whose normals have a smaller cosine meet at a drawn edge. */
const CREASE_COSINE = 0.8;
const FACING = new Vector3(0, 0, 1);

/** Casts a ray through each pixel, and draws what it hits, shaded and outlined. */
export function traceSurfaces(raster: Raster, camera: Camera, surfaces: Surface[]): void {
  const { colours, light, depths } = raster;
  const rays = camera.rays();
  const normals = new Float32Array(3 * depths.length);
  const ranks = new Float64Array(depths.length).fill(Infinity);
  const overlap = toHex(OVERLAP);
  const normal = new Vector3();
  for (const surface of surfaces) {
    const { tree, colourOf, cap, isTranslucent, depthOffset = 0 } = surface;
    const { ids, distances, barycentrics } = tree.castRays(rays, { barycentrics: true });
    const readNormal = normalReader(surface, camera);
    for (let pixel = 0; pixel < ids.length; pixel++) {
      if (ids[pixel] < 0) continue;
      normal.copy(readNormal(ids[pixel]));
      // A ray that first meets a back face started inside the solid, on the cut.
      const isCap = cap !== undefined && cap.winding * normal.z < 0;
      const rank = isCap ? -1 : distances[pixel] + depthOffset;
      if (rank > ranks[pixel]) continue;
      if (isCap) colours[pixel] = ranks[pixel] < 0 ? overlap : cap.colour;
      else {
        const colour = colourOf(ids[pixel], barycentrics, 3 * pixel);
        const isOver = isTranslucent && ranks[pixel] < Infinity;
        colours[pixel] = isOver ? meanColour(colour, colours[pixel]) : colour;
      }
      ranks[pixel] = rank;
      depths[pixel] = isCap ? 0 : distances[pixel];
      if (isCap) normal.copy(FACING);
      else if (normal.z < 0) normal.negate();
      normal.toArray(normals, 3 * pixel);
      light[pixel] = isCap ? 1 : AMBIENT + (1 - AMBIENT) * Math.max(normal.dot(LIGHT), 0);
    }
  }
  drawOutlines(raster, normals, camera.framing.pixel);
}

/** The lowest bit of each channel is dropped, so that no channel carries into the next. */
const meanColour = (a: number, b: number): number => ((a & 0xfefefe) + (b & 0xfefefe)) >> 1;

/** Gives unit normals in the camera's axes. Neighbouring pixels mostly hit the same triangle. */
function normalReader({ tree }: Surface, camera: Camera): (id: number) => Vector3 {
  const corners = new Float64Array(9);
  const triangle = new Triangle();
  const normal = new Vector3();
  let last = -1;
  return (id) => {
    if (id === last) return normal;
    last = id;
    tree.corners(id, corners);
    triangle.a.fromArray(corners, 0);
    triangle.b.fromArray(corners, 3);
    triangle.c.fromArray(corners, 6);
    triangle.getNormal(normal);
    const { right, up, framing } = camera;
    return normal.set(normal.dot(right), normal.dot(up), normal.dot(framing.back));
  };
}

/** Darkens silhouettes, steps in depth and creases, without which a pale part is lost on paper. */
function drawOutlines({ width, depths, light }: Raster, normals: Float32Array, side: number): void {
  const [own, other] = [new Vector3(), new Vector3()];
  const isEdge = (first: number, second: number): boolean => {
    if (depths[first] === Infinity || depths[second] === Infinity) {
      return depths[first] !== depths[second];
    }
    own.fromArray(normals, 3 * first);
    other.fromArray(normals, 3 * second);
    // Across a pixel, the depth of a face changes by less than the pixel's side over the normal's z.
    const isStep = Math.abs(depths[first] - depths[second]) * Math.min(own.z, other.z) > 2 * side;
    return isStep || own.dot(other) < CREASE_COSINE;
  };
  for (let pixel = 0; pixel < depths.length - width; pixel++) {
    const isLast = pixel % width === width - 1;
    if (isEdge(pixel, pixel + width) || (!isLast && isEdge(pixel, pixel + 1))) {
      light[pixel] = OUTLINE_LIGHT;
    }
  }
}
