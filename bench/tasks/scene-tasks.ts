import { frustum, ray } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import {
  BoxGeometry,
  CylinderGeometry,
  DoubleSide,
  Frustum,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  SphereGeometry,
  TorusKnotGeometry,
  type Intersection,
  type Raycaster,
} from 'three';
import { CENTER, MeshBVH, ObjectBVH, SAH, acceleratedRaycast } from 'three-mesh-bvh';
import { answers } from '../races/race.js';
import { random } from '../races/workload.js';
import { meshesInFrustum } from './peer-frustum.js';
import { casting, inCube, raycastersAt } from './raycasters.js';
import type { Contender, Contest, Task } from './task.js';

const OBJECTS = 8000;
const SIZE = 40;

const SETTINGS = {
  'centre 1': { strategy: CENTER, targetLeafSize: 1 },
  'centre 4': { strategy: CENTER, targetLeafSize: 4 },
  'SAH 1': { strategy: SAH, targetLeafSize: 1 },
};

/** Meshes that share four geometries. Each call gives the same scene, with geometries of its own. */
function makeScene(): Group {
  MathUtils.seededRandom(1);
  const geometries = [
    new BoxGeometry(),
    new SphereGeometry(0.7, 16, 12),
    new CylinderGeometry(0.4, 0.4, 1.5, 24),
    new TorusKnotGeometry(0.5, 0.15, 64, 8),
  ];
  const material = new MeshBasicMaterial({ side: DoubleSide });
  const scene = new Group();
  for (let at = 0; at < OBJECTS; at++) {
    const mesh = new Mesh(geometries[at % geometries.length], material);
    mesh.position.copy(inCube(SIZE));
    mesh.rotation.setFromVector3(inCube(Math.PI));
    mesh.scale.setScalar(0.5 + random());
    mesh.userData.index = at;
    scene.add(mesh);
  }
  scene.updateMatrixWorld();
  return scene;
}

/** The peer's geometries have their trees already, and building those is never timed. */
function eachPeer(make: (build: () => ObjectBVH, scene: Group) => Contender): Contest['peers'] {
  const contenders = Object.entries(SETTINGS).map(([setting, options]) => {
    const scene = makeScene();
    for (const mesh of scene.children as Mesh[]) {
      mesh.geometry.boundsTree ??= new MeshBVH(mesh.geometry, { strategy: SAH, targetLeafSize: 4 });
      mesh.raycast = acceleratedRaycast;
    }
    return [setting, make(() => new ObjectBVH(scene, options), scene)] as const;
  });
  return Object.fromEntries(contenders);
}

/** The peer leaves its hits in no order. */
const castByPeer = (bvh: ObjectBVH, raycaster: Raycaster): Intersection[] =>
  bvh.raycast(raycaster).sort((a, b) => a.distance - b.distance);

const firstDistance = (index: SceneIndex, { ray: { origin, direction } }: Raycaster): number =>
  index.tree.firstIntersection(ray(origin.toArray(), direction.toArray()))?.distance ?? Infinity;

/** Ours is finished only by its first query, so each side casts a few rays. */
function build(): Contest {
  const scene = makeScene();
  const raycasters = raycastersAt(SIZE / 2, 4, true);
  return {
    ours() {
      const index = SceneIndex.build(scene);
      const distances = raycasters.map((raycaster) => firstDistance(index, raycaster));
      index.dispose();
      return distances;
    },
    peers: eachPeer((build) => () => {
      const bvh = build();
      return raycasters.map((raycaster) => castByPeer(bvh, raycaster)[0]?.distance ?? Infinity);
    }),
  };
}

function raycast(firstHitOnly: boolean): Contest {
  const index = SceneIndex.build(makeScene());
  const raycasters = raycastersAt(SIZE, 2000, firstHitOnly);
  return {
    ours: casting(raycasters, (raycaster) => index.raycast(raycaster)),
    peers: eachPeer((build) => {
      const bvh = build();
      return casting(raycasters, (raycaster) => castByPeer(bvh, raycaster));
    }),
  };
}

/** Both sides go down to the triangles. The answer for a view is the sum of the meshes' numbers. */
function inFrustum(): Contest {
  const { tree } = SceneIndex.build(makeScene());
  const views = Array.from({ length: 20 }, () => {
    const camera = new PerspectiveCamera(50, 1.5, 0.1, 2 * SIZE);
    camera.position.copy(inCube(SIZE));
    camera.lookAt(inCube(SIZE / 2));
    camera.updateMatrixWorld();
    return new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  });
  return {
    tolerance: 0,
    ours: () =>
      answers(views.length, (view) =>
        tree
          .intersectedInstances(frustum(views[view].elements))
          .reduce((sum, at) => sum + at + 1, 0),
      ),
    peers: eachPeer((build) => {
      const bvh = build();
      return () =>
        answers(views.length, (view) =>
          meshesInFrustum(bvh, new Frustum().setFromProjectionMatrix(views[view])).reduce(
            (sum, mesh) => sum + (mesh.userData.index as number) + 1,
            0,
          ),
        );
    }),
  };
}

/** Each step moves one object to anywhere, and casts a ray at it. A run leaves the scene as it was. */
function moveAndCast(): Contest {
  const scene = makeScene();
  const index = SceneIndex.build(scene);
  const away = Array.from({ length: 10 }, () => Math.floor(random() * OBJECTS)).map((at) => ({
    at,
    position: inCube(SIZE),
  }));
  const back = away.map(({ at }) => ({ at, position: scene.children[at].position.clone() }));
  const moves = [...away, ...back];
  const raycasters = raycastersAt(SIZE, moves.length, true);
  raycasters.forEach(({ ray }, step) => ray.lookAt(moves[step].position));
  const move = ({ children }: Group, step: number): Matrix4 => {
    const mesh = children[moves[step].at];
    mesh.position.copy(moves[step].position);
    mesh.updateMatrixWorld();
    return mesh.matrixWorld;
  };
  return {
    ours: () =>
      answers(moves.length, (step) => {
        index.tree.setMatrix(moves[step].at, move(scene, step).elements);
        return firstDistance(index, raycasters[step]);
      }),
    peers: eachPeer((build, scene) => {
      const bvh = build();
      return () =>
        answers(moves.length, (step) => {
          move(scene, step);
          bvh.refit();
          return castByPeer(bvh, raycasters[step])[0]?.distance ?? Infinity;
        });
    }),
  };
}

export const SCENE_TASKS: Task[] = [
  { name: 'SceneIndex.build, 8,000 objects', alone: build },
  { name: 'index.raycast, first hit', alone: () => raycast(true) },
  { name: 'index.raycast, all hits', alone: () => raycast(false) },
  { name: 'intersectedInstances, frustum', alone: inFrustum },
  { name: 'setMatrix, then a ray', alone: moveAndCast },
];
