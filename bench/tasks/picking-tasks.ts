import { accelerateRaycasts } from 'boxwood-bvh/three';
import { BufferGeometry, Line, MathUtils, Points, Vector3 } from 'three';
import { CENTER, LineBVH, PointsBVH, SAH, acceleratedRaycast } from 'three-mesh-bvh';
import { casting, inCube, raycastersAt } from './raycasters.js';
import type { Contest, Task } from './task.js';

const VERTICES = 300_000;
const THRESHOLD = 0.01;

/** A build of this size takes the peer seconds, so only its likeliest settings are tried. */
const SETTINGS = {
  'SAH 10': { strategy: SAH, targetLeafSize: 10 },
  'centre 10': { strategy: CENTER, targetLeafSize: 10 },
  'centre 4': { strategy: CENTER, targetLeafSize: 4 },
};

/** Both sides are called through `Raycaster.intersectObject`. */
function pickingContest(
  vertices: Vector3[],
  Drawable: new (geometry: BufferGeometry) => Points | Line,
  Tree: typeof PointsBVH | typeof LineBVH,
): Contest {
  const geometry = new BufferGeometry().setFromPoints(vertices);
  const raycasters = raycastersAt(1, 2000, true);
  for (const { params } of raycasters) params.Points.threshold = params.Line.threshold = THRESHOLD;
  const ours = accelerateRaycasts(new Drawable(geometry));
  const peers = Object.entries(SETTINGS).map(([setting, options]) => {
    const object = new Drawable(geometry.clone());
    object.geometry.boundsTree = new Tree(object.geometry, options);
    object.raycast = acceleratedRaycast;
    return [
      setting,
      casting(raycasters, (raycaster) => raycaster.intersectObject(object)),
    ] as const;
  });
  return {
    ours: casting(raycasters, (raycaster) => raycaster.intersectObject(ours)),
    peers: Object.fromEntries(peers),
  };
}

/** Like a scan, the points lie on a surface: a bumpy ball. */
function pickPoints(): Contest {
  MathUtils.seededRandom(1);
  const vertices = Array.from({ length: VERTICES }, () => {
    const { x, y, z } = inCube(1).normalize();
    const radius = 1 + Math.sin(7 * x) * Math.sin(5 * y) * Math.sin(6 * z) * 0.2;
    return new Vector3(x, y, z).multiplyScalar(radius);
  });
  return pickingContest(vertices, Points, PointsBVH);
}

/** Like a long track, the line wanders through a volume in short steps. */
function pickLine(): Contest {
  MathUtils.seededRandom(1);
  const position = new Vector3();
  const velocity = new Vector3();
  const vertices = Array.from({ length: VERTICES }, () => {
    velocity
      .add(inCube(0.002))
      .addScaledVector(position, -1e-4 * position.lengthSq())
      .setLength(0.005);
    return position.add(velocity).clone();
  });
  return pickingContest(vertices, Line, LineBVH);
}

export const PICKING_TASKS: Task[] = [
  { name: 'Raycaster, first hit, 300,000 points', alone: pickPoints },
  { name: 'Raycaster, first hit, a line of 300,000 points', alone: pickLine },
];
