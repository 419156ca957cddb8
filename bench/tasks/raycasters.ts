import { Raycaster, Vector3, type Intersection } from 'three';
import { answers } from '../races/race.js';
import { random } from '../races/workload.js';
import type { Contender } from './task.js';

/** A point of the cube that reaches `size` from zero along each axis. */
export const inCube = (size: number): Vector3 =>
  new Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(2 * size);

/** From a sphere around such a cube, at points within it. */
export function raycastersAt(size: number, count: number, firstHitOnly: boolean): Raycaster[] {
  return Array.from({ length: count }, () => {
    const origin = inCube(1).setLength(3 * size);
    const direction = inCube(size).sub(origin).normalize();
    return Object.assign(new Raycaster(origin, direction), { firstHitOnly });
  });
}

/** The answer for a ray is the sum of its hits' distances, each times its place in the list. */
export function casting(
  raycasters: Raycaster[],
  cast: (raycaster: Raycaster) => Intersection[],
): Contender {
  return () =>
    answers(raycasters.length, (index) =>
      cast(raycasters[index]).reduce((sum, { distance }, at) => sum + (at + 1) * distance, 0),
    );
}
