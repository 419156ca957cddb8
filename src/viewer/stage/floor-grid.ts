import type { Box } from 'boxwood-bvh';
import {
  BufferGeometry,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Vector3,
} from 'three';
import { centreOf, diagonalOf } from './boxes.js';
import { upAxisRotation, type UpAxis } from './camera-rig.js';

/** Cells from the centre to the rim. */
const REACH = 16;
const OPACITY = 0.13;

/** Lines under the models that fade with distance, to show which way is down. */
export class FloorGrid extends LineSegments {
  constructor() {
    const style = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false };
    super(fadingGrid(), new LineBasicMaterial(style));
  }

  placeUnder(box: Box, up: UpAxis): void {
    const size = diagonalOf(box);
    this.position.copy(centreOf(box));
    // Just clear of a flat underside, with which it would flicker.
    this.position[up] = new Vector3(...box.min)[up] - size / 500;
    this.quaternion.copy(upAxisRotation(up));
    this.scale.setScalar(size / REACH);
  }
}

function fadingGrid(): BufferGeometry {
  const points: Vector3[] = [];
  for (let line = -REACH; line <= REACH; line++) {
    for (let cell = -REACH; cell < REACH; cell++) {
      points.push(new Vector3(line, 0, cell), new Vector3(line, 0, cell + 1));
      points.push(new Vector3(cell, 0, line), new Vector3(cell + 1, 0, line));
    }
  }
  const fade = (point: Vector3): number => 1 - MathUtils.smoothstep(point.length(), 0, REACH);
  const colours = points.flatMap((point) => [1, 1, 1, OPACITY * fade(point)]);
  return new BufferGeometry()
    .setFromPoints(points)
    .setAttribute('color', new Float32BufferAttribute(colours, 4));
}
