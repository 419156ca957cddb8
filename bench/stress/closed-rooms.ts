import { AabbTree, box, capsule, sphere, triangles, type SweepQuery } from 'boxwood-bvh';
import {
  BoxGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  MathUtils,
  TorusKnotGeometry,
  Vector3,
  type BufferGeometry,
} from 'three';
import type { Finding } from './trial.js';

const SWEEPS_PER_RUN = 27_778;

/** Each with a point inside it. The cylinder's caps are fans of slivers, and the knot has convex seams. */
const ROOMS: [BufferGeometry, Vector3][] = [
  [new BoxGeometry(4, 3, 5, 8, 6, 10), new Vector3()],
  [new IcosahedronGeometry(2, 3).translate(1000, 0, 0), new Vector3(1000, 0, 0)],
  [new CylinderGeometry(2, 1, 3, 64).rotateX(0.7), new Vector3()],
  [new TorusKnotGeometry(2, 0.6, 128, 12), new Vector3(3, 0, 0)],
];

const SHAPES: ((centre: Vector3, size: number) => SweepQuery)[] = [
  (centre, size) => sphere([...centre], size),
  ({ x, y, z }, size) => capsule([x - size, y - size, z], [x + size, y + size, z], size),
  ({ x, y, z }, size) => box([x - size, y - size, z - size], [x + size, y + size, z + size]),
];

const random = (): number => MathUtils.seededRandom();

/** A million sweeps of shapes that are large, tiny or of no size. Each moves the whole way to its hit, with no margin. */
export function closedRooms(): Finding[] {
  MathUtils.seededRandom(1);
  let [sweeps, escapes, moves] = [0, 0, 0];
  for (const [{ attributes, index }, inside] of ROOMS) {
    const room = AabbTree.build(
      triangles({ positions: attributes.position.array, indices: index?.array }),
    );
    for (const shapeAt of SHAPES) {
      for (const size of [0.1, 1e-5, 0]) {
        const [centre, normal, direction] = [inside.clone(), new Vector3(), new Vector3()];
        for (let turn = 0; turn < SWEEPS_PER_RUN; turn++, sweeps++) {
          // In turn: at random, along the last surface that was hit, at a vertex, and at an edge.
          const [a, b] = room
            .corners(Math.floor(random() * room.size))
            .map((corner) => new Vector3(...corner));
          if (turn % 4 < 2) direction.set(random() - 0.5, random() - 0.5, random() - 0.5);
          else direction.copy(a.lerp(b, turn % 4 === 2 ? 0 : random())).sub(centre);
          if (turn % 4 === 1) direction.projectOnPlane(normal);
          direction.normalize();
          const hit = room.sweep(shapeAt(centre, size), [...direction], { far: 1e9 });
          if (hit) centre.addScaledVector(direction, hit.distance);
          if (hit && hit.distance > 0) moves++;
          if (hit) normal.fromArray(hit.normal);
          if (hit && room.signedDistance([...centre]) < -0.9 * size) continue;
          escapes++;
          centre.copy(inside);
        }
      }
    }
  }
  const text = `${escapes} of ${sweeps} sweeps left a closed room or sank into its wall; ${moves} moved`;
  return [{ text, holds: escapes === 0 && moves > sweeps / 3 }];
}
