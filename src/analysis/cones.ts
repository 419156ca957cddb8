// A cone of directions for each entry of a hierarchy. It holds the cones of all the primitives below.

import type { BoxHierarchy } from '../tree/search/box-hierarchy.js';
import { angleOf } from './thickness/angles.js';

// A cone: its axis, and the angle between that axis and its side.
export const AXIS = 0;
export const SPREAD = 3;
export const CONE_SIZE = 4;

/** Writes a primitive's axis and spread to a cone. A negative spread leaves the primitive out. */
export type ReadCone = (id: number, cone: Float64Array) => void;

/** Opens the whole hierarchy. */
export function conesOf(hierarchy: BoxHierarchy, readCone: ReadCone): Float64Array {
  hierarchy.openAll();
  const cones = new Float64Array(CONE_SIZE * hierarchy.count);
  const cone = new Float64Array(CONE_SIZE);
  for (let entry = hierarchy.count - 1; entry >= 0; entry--) {
    if (hierarchy.isPrimitive(entry)) readCone(hierarchy.idOf(entry), cone);
    else mergeCones(cones, hierarchy.open(entry), hierarchy.childCount(entry), cone);
    for (let part = 0; part < CONE_SIZE; part++) cones[CONE_SIZE * entry + part] = cone[part];
  }
  return cones;
}

function mergeCones(cones: Float64Array, first: number, count: number, merged: Float64Array): void {
  const start = CONE_SIZE * first;
  const end = start + CONE_SIZE * count;
  let [x, y, z] = [0, 0, 0];
  for (let below = start; below < end; below += CONE_SIZE) {
    if (cones[below + SPREAD] < 0) continue;
    x += cones[below + AXIS];
    y += cones[below + AXIS + 1];
    z += cones[below + AXIS + 2];
  }
  const length = Math.sqrt(x * x + y * y + z * z);
  merged[AXIS] = length > 0 ? x / length : 1;
  merged[AXIS + 1] = length > 0 ? y / length : 0;
  merged[AXIS + 2] = length > 0 ? z / length : 0;
  merged[SPREAD] = -1;
  for (let below = start; below < end; below += CONE_SIZE) {
    if (cones[below + SPREAD] < 0) continue;
    const angle = angleOf(axesDot(merged, 0, cones, below));
    merged[SPREAD] = Math.max(merged[SPREAD], angle + cones[below + SPREAD]);
  }
}

export const axesDot = (a: Float64Array, i: number, b: Float64Array, j: number): number =>
  a[i + AXIS] * b[j + AXIS] + a[i + AXIS + 1] * b[j + AXIS + 1] + a[i + AXIS + 2] * b[j + AXIS + 2];

export const isWithin = (cosine: number, angle: number): boolean =>
  angle >= Math.PI || cosine >= Math.cos(angle);
