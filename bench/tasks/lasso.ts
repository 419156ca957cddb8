import { Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { CONTAINED, INTERSECTED, NOT_INTERSECTED, type MeshBVH } from 'three-mesh-bvh';
import { collectInto } from '../races/overlap-races.js';
import { answers } from '../races/race.js';
import type { Workload } from '../races/workload.js';
import type { Contender, Contest, TaskContext } from './task.js';

const LASSOS = 10;
const POINTS = 48;

/** A wavy loop on the screen. It selects the triangles whose centroids it surrounds. Both libraries use it. */
class Lasso {
  private readonly toScreen: number[];
  private readonly xs = new Float64Array(POINTS + 1);
  private readonly ys = new Float64Array(POINTS + 1);

  constructor(workload: Workload) {
    const { diagonal } = workload;
    const target = workload.someVertex();
    const camera = new PerspectiveCamera(50, 1, diagonal / 10, diagonal * 10);
    camera.position.copy(target).addScaledVector(workload.direction(), 1.5 * diagonal);
    camera.lookAt(target);
    camera.updateMatrixWorld();
    this.toScreen = new Matrix4().multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    ).elements;
    for (let point = 0; point <= POINTS; point++) {
      const angle = (2 * Math.PI * (point % POINTS)) / POINTS;
      const radius = 0.2 + 0.05 * Math.sin(5 * angle);
      this.xs[point] = radius * Math.cos(angle);
      this.ys[point] = radius * Math.sin(angle);
    }
  }

  /** Compares the rectangle that a box covers on the screen with the loop. */
  locate(
    minX: number,
    minY: number,
    minZ: number,
    maxX: number,
    maxY: number,
    maxZ: number,
  ): boolean | 'inside' {
    const { toScreen: m, xs, ys } = this;
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let corner = 0; corner < 8; corner++) {
      const x = corner & 1 ? maxX : minX;
      const y = corner & 2 ? maxY : minY;
      const z = corner & 4 ? maxZ : minZ;
      const scale = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
      const screenX = (m[0] * x + m[4] * y + m[8] * z + m[12]) * scale;
      const screenY = (m[1] * x + m[5] * y + m[9] * z + m[13]) * scale;
      left = Math.min(left, screenX);
      right = Math.max(right, screenX);
      bottom = Math.min(bottom, screenY);
      top = Math.max(top, screenY);
    }
    for (let at = 0; at < POINTS; at++) {
      if (Math.max(xs[at], xs[at + 1]) < left || Math.min(xs[at], xs[at + 1]) > right) continue;
      if (Math.max(ys[at], ys[at + 1]) < bottom || Math.min(ys[at], ys[at + 1]) > top) continue;
      const [alongX, alongY] = [xs[at + 1] - xs[at], ys[at + 1] - ys[at]];
      const offset = alongX * (top + bottom - 2 * ys[at]) - alongY * (left + right - 2 * xs[at]);
      if (Math.abs(offset) <= Math.abs(alongX) * (top - bottom) + Math.abs(alongY) * (right - left))
        return true;
    }
    return this.surrounds(left, bottom) && 'inside';
  }

  selects(centroid: Vector3): boolean {
    const { toScreen: m } = this;
    const { x, y, z } = centroid;
    const scale = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
    return this.surrounds(
      (m[0] * x + m[4] * y + m[8] * z + m[12]) * scale,
      (m[1] * x + m[5] * y + m[9] * z + m[13]) * scale,
    );
  }

  private surrounds(x: number, y: number): boolean {
    const { xs, ys } = this;
    let isInside = false;
    for (let at = 0; at < POINTS; at++) {
      if (ys[at] > y === ys[at + 1] > y) continue;
      if (x < xs[at] + ((y - ys[at]) / (ys[at + 1] - ys[at])) * (xs[at + 1] - xs[at]))
        isInside = !isInside;
    }
    return isInside;
  }
}

export const lassosOf = (workload: Workload): Lasso[] =>
  Array.from({ length: LASSOS }, () => new Lasso(workload));

export function lasso({ workload, tree, eachPeer }: TaskContext): Contest {
  const lassos = lassosOf(workload);
  const corners = new Float64Array(9);
  const centroid = new Vector3();
  return {
    ours: () =>
      answers(LASSOS, (index) => {
        const loop = lassos[index];
        const ids: number[] = [];
        tree.traverse({
          enter: ({ min, max }) => loop.locate(min[0], min[1], min[2], max[0], max[1], max[2]),
          visit(id, isInside) {
            if (!isInside) {
              const c = tree.corners(id, corners);
              centroid
                .set(c[0] + c[3] + c[6], c[1] + c[4] + c[7], c[2] + c[5] + c[8])
                .multiplyScalar(1 / 3);
            }
            if (isInside || loop.selects(centroid)) ids.push(id);
          },
        });
        return ids.length;
      }),
    peers: eachPeer((bvh) => lassoByShapecast(bvh, lassos)),
  };
}

export function lassoByShapecast(bvh: MeshBVH, lassos: Lasso[]): Contender {
  const centroid = new Vector3();
  return () =>
    answers(LASSOS, (index) => {
      const loop = lassos[index];
      const ids: number[] = [];
      bvh.shapecast({
        intersectsBounds({ min, max }) {
          const answer = loop.locate(min.x, min.y, min.z, max.x, max.y, max.z);
          return answer === 'inside' ? CONTAINED : answer ? INTERSECTED : NOT_INTERSECTED;
        },
        intersectsRange: collectInto(ids, bvh, (each) => loop.selects(each.getMidpoint(centroid))),
      });
      return ids.length;
    });
}
