import type { Box, Vec3 } from 'boxwood-bvh';
import { Vector3 } from 'three';

export interface Framing {
  centre: Vector3;
  /** From the centre toward the eye. */
  back: Vector3;
  up: Vector3;
  width: number;
  height: number;
  /** The side of a pixel. */
  pixel: number;
  /** How far in front of the centre the rays start. Whatever is nearer is cut away. */
  start: number;
}

/** An orthographic camera, so that one scale holds for the whole picture. */
export class Camera {
  readonly right: Vector3;
  readonly up: Vector3;

  constructor(readonly framing: Framing) {
    const { up, back } = framing;
    const isFromAbove = Math.abs(up.dot(back)) > 0.99;
    const upward = isFromAbove ? new Vector3(0, up.z, -up.y) : up;
    this.right = upward.clone().cross(back).normalize();
    this.up = back.clone().cross(this.right);
  }

  /** Pixels from the left and from the top, and the distance along the rays. */
  project(points: ArrayLike<number>, at = 0): Vec3 {
    const { centre, back, width, height, pixel, start } = this.framing;
    const { right, up } = this;
    const x = points[at] - centre.x;
    const y = points[at + 1] - centre.y;
    const z = points[at + 2] - centre.z;
    return [
      width / 2 + (x * right.x + y * right.y + z * right.z) / pixel,
      height / 2 - (x * up.x + y * up.y + z * up.z) / pixel,
      start - (x * back.x + y * back.y + z * back.z),
    ];
  }

  /** A ray through the middle of each pixel, row by row, as `castRays` takes them. */
  rays(): Float64Array {
    const { centre, back, width, height, pixel, start } = this.framing;
    const rays = new Float64Array(6 * width * height);
    for (let axis = 0; axis < 3; axis++) {
      const [middle, toward, across, upward] = [centre, back, this.right, this.up].map((vector) =>
        vector.getComponent(axis),
      );
      for (let row = 0, at = axis; row < height; row++) {
        const offset = start * toward + (height / 2 - row - 0.5) * pixel * upward;
        for (let column = 0; column < width; column++, at += 6) {
          rays[at] = middle + (offset + (column + 0.5 - width / 2) * pixel * across);
          rays[at + 3] = -toward;
        }
      }
    }
    return rays;
  }
}

/** The room around a framed box, for the marks. */
const MARGIN = 1.1;

export function frameBox(box: Box, view: Omit<Framing, 'centre' | 'pixel' | 'start'>): Camera {
  const [min, max] = [new Vector3(...box.min), new Vector3(...box.max)];
  const sides = max.clone().sub(min);
  const framing = { ...view, centre: min.lerp(max, 0.5), pixel: 1, start: sides.length() || 1 };
  const { right, up } = new Camera(framing);
  const extentAlong = ({ x, y, z }: Vector3): number =>
    Math.abs(x) * sides.x + Math.abs(y) * sides.y + Math.abs(z) * sides.z;
  const pixel = MARGIN * Math.max(extentAlong(right) / view.width, extentAlong(up) / view.height);
  return new Camera({ ...framing, pixel: pixel || 1 / view.width });
}
