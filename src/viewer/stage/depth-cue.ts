import type { SceneTree } from 'boxwood-bvh';
import { Fog, type Camera } from 'three';
import { toBox3 } from './boxes.js';

/**
 * One object is reused, because three.js rechecks every material when a scene's fog is replaced.
 */
const fog = new Fog('#2c353a');

/**
 * Darkens the far side of a point cloud, which has no light to show its shape. It reaches only
 * materials with `fog` set, which a model has for its uncoloured points alone.
 */
export function depthCue(content: SceneTree, camera: Camera): Fog | null {
  const hasPoints = content.instances.some(({ tree }) => tree.primitives.kind === 'points');
  const box = hasPoints && content.bounds();
  if (!box) return null;
  const { min, max } = toBox3(box).applyMatrix4(camera.matrixWorldInverse);
  // A flat cloud that faces the camera has no depth to show.
  const depth = Math.max(max.z - min.z, (max.x - min.x) / 2) || 1;
  return Object.assign(fog, { near: -max.z, far: depth - max.z });
}
