import { intersectionCurve, plane, type Shape } from 'boxwood-bvh';
import { Line3, Plane, Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import { answers } from '../races/race.js';
import type { Workload } from '../races/workload.js';
import { characterInLevel, characterOnModel } from './character.js';
import { lasso } from './lasso.js';
import { sculpt } from './sculpt.js';
import type { Contender, Contest, Task, TaskContext } from './task.js';

function lengthOf({ type, points }: Shape): number {
  if (type !== 'segment') return 0;
  const [a, b] = points;
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

interface Cut {
  point: Vector3;
  normal: Vector3;
}

export const cutsOf = (workload: Workload): Cut[] =>
  Array.from({ length: 20 }, () => ({
    point: workload.someVertex().lerp(workload.inBox(), 0.5),
    normal: workload.direction(),
  }));

/** Each side writes the cut's segments to a buffer, as for drawing. The answer is the cut's length. */
function cutEdges({ model, workload, tree, eachPeer }: TaskContext): Contest {
  const cuts = cutsOf(workload);
  const buffer = new Float32Array(2 * model.indices.length);
  return {
    ours: () =>
      answers(cuts.length, (index) => {
        let length = 0;
        let at = 0;
        for (const { shape } of tree.allIntersections(
          plane([...cuts[index].point], [...cuts[index].normal]),
        )) {
          for (const point of shape.points)
            for (let axis = 0; axis < 3; axis++) buffer[at++] = point[axis];
          length += lengthOf(shape);
        }
        return length;
      }),
    peers: eachPeer((bvh) => cutByShapecast(bvh, cuts, buffer)),
  };
}

export function cutByShapecast(bvh: MeshBVH, cuts: Cut[], buffer: Float32Array): Contender {
  const edge = new Line3();
  const ends = [new Vector3(), new Vector3(), new Vector3()];
  return () =>
    answers(cuts.length, (index) => {
      const cutter = new Plane().setFromNormalAndCoplanarPoint(
        cuts[index].normal,
        cuts[index].point,
      );
      let length = 0;
      let at = 0;
      bvh.shapecast({
        intersectsBounds: (box) => cutter.intersectsBox(box),
        intersectsTriangle({ a, b, c }) {
          let count = 0;
          if (cutter.intersectLine(edge.set(a, b), ends[count])) count++;
          if (cutter.intersectLine(edge.set(b, c), ends[count])) count++;
          if (cutter.intersectLine(edge.set(c, a), ends[count])) count++;
          if (count !== 2) return;
          ends[0].toArray(buffer, at);
          ends[1].toArray(buffer, at + 3);
          at += 6;
          length += ends[0].distanceTo(ends[1]);
        },
      });
      return length;
    });
}

/** The model against itself, turned. The answer is the curve's length. */
function curve({ workload, tree, eachPeer }: TaskContext): Contest {
  const matrix = workload.turn();
  const line = new Line3();
  return {
    ours: () => [
      intersectionCurve(tree, { tree, matrix: matrix.elements }).reduce(
        (sum, { shape }) => sum + lengthOf(shape),
        0,
      ),
    ],
    peers: eachPeer((bvh) => () => {
      const coordinates: number[] = [];
      let length = 0;
      bvh.bvhcast(bvh, matrix, {
        intersectsTriangles(first, second) {
          if (!first.intersectsTriangle(second, line)) return false;
          const { start, end } = line;
          coordinates.push(start.x, start.y, start.z, end.x, end.y, end.z);
          length += line.distance();
          return false;
        },
      });
      return [length];
    }),
  };
}

export const MESH_TASKS: Task[] = [
  { name: 'sculpt stroke', onModel: sculpt },
  { name: 'cut edges', onModel: cutEdges },
  { name: 'intersectionCurve', onModel: curve },
  { name: 'lasso', onModel: lasso },
  { name: "a character's step", onModel: characterOnModel },
  { name: "a character's step in a level", alone: characterInLevel },
];
