import { AabbTree, sphere, triangles } from 'boxwood-bvh';
import { Sphere, Vector3, type Box3, type Triangle } from 'three';
import { CONTAINED, INTERSECTED, NOT_INTERSECTED, type MeshBVH } from 'three-mesh-bvh';
import { collectInto } from '../races/overlap-races.js';
import { answers } from '../races/race.js';
import type { Workload } from '../races/workload.js';
import type { Contender, Contest, TaskContext } from './task.js';

const STROKES = 100;

/** Pushes the vertices that lie within a brush. Both libraries use the same one. */
export class Brush {
  /** For each vertex, the stroke that last looked at it. */
  private readonly seenAt: Uint32Array;
  private strokes = 0;

  constructor(
    private readonly positions: Float32Array,
    private readonly indices: ArrayLike<number>,
  ) {
    this.seenAt = new Uint32Array(positions.length / 3);
  }

  push({ center, radius }: Sphere, ids: number[]): void {
    const { positions, indices, seenAt } = this;
    const stroke = ++this.strokes;
    for (const id of ids) {
      for (let corner = 3 * id; corner < 3 * id + 3; corner++) {
        const vertex = indices[corner];
        if (seenAt[vertex] === stroke) continue;
        seenAt[vertex] = stroke;
        const x = positions[3 * vertex] - center.x;
        const y = positions[3 * vertex + 1] - center.y;
        const z = positions[3 * vertex + 2] - center.z;
        const depth = radius - Math.sqrt(x * x + y * y + z * z);
        if (depth > 0) positions[3 * vertex + 1] += depth / 20;
      }
    }
  }
}

export const strokesOf = (workload: Workload): Sphere[] =>
  Array.from({ length: STROKES }, () => new Sphere(workload.someVertex(), workload.diagonal / 40));

/** The answers are the numbers of triangles under the brush, which depend on the earlier refits. */
export function sculpt({ model, workload, eachPeer }: TaskContext): Contest {
  const spheres = strokesOf(workload);
  const positions = model.positions.slice();
  const tree = AabbTree.build(triangles({ positions, indices: model.indices }));
  const brush = new Brush(positions, model.indices);
  const ours: Contender = () =>
    answers(STROKES, (index) => {
      const ids = tree.intersectedIds(sphere([...spheres[index].center], spheres[index].radius));
      brush.push(spheres[index], ids);
      tree.refit(ids);
      return ids.length;
    });
  ours.reset = () => {
    positions.set(model.positions);
    tree.refit();
  };
  return { ours, peers: eachPeer((bvh) => sculptByShapecast(bvh, spheres)) };
}

/** @param byTriangle Whether to take the triangles one by one, as the peer's example does, or as ranges. */
export function sculptByShapecast(bvh: MeshBVH, spheres: Sphere[], byTriangle = false): Contender {
  const positions = bvh.geometry.attributes.position.array as Float32Array;
  const original = positions.slice();
  const brush = new Brush(positions, bvh.geometry.index!.array);
  const closest = new Vector3();
  const run: Contender = () =>
    answers(spheres.length, (index) => {
      const shape = spheres[index];
      const ids: number[] = [];
      const nodes = new Set<number>();
      const meets = (each: Triangle): boolean =>
        shape.containsPoint(each.closestPointToPoint(shape.center, closest));
      bvh.shapecast({
        intersectsBounds(box, _isLeaf, _score, _depth, node) {
          if (!shape.intersectsBox(box)) return NOT_INTERSECTED;
          nodes.add(node);
          return holdsBox(shape, box) ? CONTAINED : INTERSECTED;
        },
        intersectsRange: byTriangle ? undefined : collectInto(ids, bvh, meets),
        intersectsTriangle: byTriangle
          ? (each, id, isContained) => void ((isContained || meets(each)) && ids.push(id))
          : undefined,
      });
      brush.push(shape, ids);
      bvh.refit(nodes);
      return ids.length;
    });
  run.reset = () => {
    positions.set(original);
    bvh.refit();
  };
  return run;
}

function holdsBox({ center, radius }: Sphere, { min, max }: Box3): boolean {
  const x = Math.max(max.x - center.x, center.x - min.x);
  const y = Math.max(max.y - center.y, center.y - min.y);
  const z = Math.max(max.z - center.z, center.z - min.z);
  return x * x + y * y + z * z <= radius * radius;
}
