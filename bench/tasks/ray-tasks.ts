import { AabbTree, SceneTree, ray, triangles } from 'boxwood-bvh';
import { meshHealth } from 'boxwood-bvh/analysis';
import { BoxGeometry, DoubleSide, PlaneGeometry, Ray, Vector3, type Matrix4 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { MeshBVH } from 'three-mesh-bvh';
import { modelOf, type Model } from '../model.js';
import { answers } from '../races/race.js';
import { castByPeer } from '../races/ray-races.js';
import { peerTrees } from '../races/time-contest.js';
import { random } from '../races/workload.js';
import type { Contest, Task, TaskContext } from './task.js';

const RAYS = 20_000;

/** Casts the rays one by one. */
function rayContest(model: Model, rays: number[]): Contest {
  const tree = AabbTree.build(triangles(model));
  const peer = castByPeer(Float64Array.from(rays));
  return {
    ours: () =>
      answers(rays.length / 6, (index) => {
        const at = 6 * index;
        const query = ray(
          [rays[at], rays[at + 1], rays[at + 2]],
          [rays[at + 3], rays[at + 4], rays[at + 5]],
        );
        return tree.firstIntersection(query)?.distance ?? Infinity;
      }),
    peers: Object.fromEntries(
      peerTrees(model).map(({ setting, bvh }) => [setting, () => peer(bvh)]),
    ),
  };
}

const heightAt = (x: number, z: number): number =>
  8 * Math.sin(x / 23) * Math.cos(z / 31) + Math.sin(x + 2 * z) / 3;

/** Each ray meets a vertex of six triangles, or the diagonal of two. */
function terrainRays(): Contest {
  const cells = 512;
  const terrain = new PlaneGeometry(cells, cells, cells, cells);
  const { position } = terrain.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, z] = [position.getX(vertex), -position.getY(vertex)];
    position.setXYZ(vertex, x, heightAt(x, z), z);
  }
  const gridLine = (): number => Math.floor(random() * cells) - cells / 2;
  const rays = Array.from({ length: RAYS }, (_, at) => {
    const shift = at % 2 ? 0.5 : 0;
    return [gridLine() + shift, 100, gridLine() + shift, 0, -1, 0];
  });
  return rayContest(modelOf('terrain', terrain), rays.flat());
}

/** Each ray runs down a line of the grid, along the sides of the columns about it. */
function voxelRays(): Contest {
  const side = 96;
  const columns = Array.from({ length: side * side }, (_, at) => {
    const [x, z] = [at % side, Math.floor(at / side)];
    return new BoxGeometry().translate(x + 0.5, Math.round(heightAt(4 * x, 4 * z)) + 0.5, z + 0.5);
  });
  const gridLine = (): number => Math.floor(random() * side);
  const rays = Array.from({ length: RAYS / 4 }, () => [gridLine(), 100, gridLine(), 0, -1, 0]);
  return rayContest(modelOf('voxels', mergeGeometries(columns)), rays.flat());
}

/** As in baking ambient occlusion: eight rays from each of many vertices. */
function occlusion({ workload, tree, eachPeer }: TaskContext): Contest {
  const [near, far] = [workload.diagonal * 1e-4, workload.diagonal / 4];
  const starts = Array.from({ length: RAYS / 8 }, () => workload.someVertex());
  const rays = starts.flatMap((start) =>
    Array.from({ length: 8 }, () => new Ray(start, workload.direction())),
  );
  const queries = rays.map(({ origin, direction }) => ray([...origin], [...direction]));
  return {
    ours: () => answers(RAYS, (index) => +tree.intersects(queries[index], { near, far })),
    peers: eachPeer(
      (bvh) => () =>
        answers(RAYS, (index) => +!!bvh.raycastFirst(rays[index], DoubleSide, near, far)),
    ),
  };
}

function plainArrays(
  type: ArrayConstructor | Int32ArrayConstructor,
): (context: TaskContext) => Contest {
  return ({ model, workload, eachPeer }) => {
    const positions = type === Array ? Array.from(model.positions) : model.positions;
    const indices = type === Array ? Array.from(model.indices) : Int32Array.from(model.indices);
    const tree = AabbTree.build(triangles({ positions, indices }));
    const rays = workload.rays(RAYS);
    const peer = castByPeer(rays);
    return { ours: () => tree.castRays(rays).distances, peers: eachPeer((bvh) => () => peer(bvh)) };
  };
}

function movedInstance({ workload, tree, eachPeer }: TaskContext): Contest {
  const matrix = workload.turn();
  const scene = new SceneTree([{ tree, matrix: matrix.elements }]);
  const rays = workload.rays(RAYS);
  return {
    ours: () => scene.castRays(rays).distances,
    peers: eachPeer((bvh) => () => castMoved(bvh, rays, matrix.clone().invert())),
  };
}

/** The matrix is rigid, so distances need no conversion. */
function castMoved(bvh: MeshBVH, rays: Float64Array, toLocal: Matrix4): Float64Array {
  const local = new Ray();
  return answers(rays.length / 6, (index) => {
    local.origin.fromArray(rays, 6 * index);
    local.direction.fromArray(rays, 6 * index + 3);
    return bvh.raycastFirst(local.applyMatrix4(toLocal), DoubleSide)?.distance ?? Infinity;
  });
}

/** The peer casts one ray, and takes a point as inside if that hits the back of a face. */
function containsContest({ workload, tree, eachPeer }: TaskContext): Contest | null {
  if (!meshHealth(tree, { weld: 0, limit: 1 }).shells.every(({ isClosed }) => isClosed))
    return null;
  const points = Array.from({ length: RAYS }, () => workload.inBox());
  const arrays = points.map((point) => [...point]);
  const peerRay = new Ray(new Vector3(), new Vector3(0, 0, 1));
  return {
    ours: () => answers(RAYS, (index) => +tree.contains(arrays[index])),
    peers: eachPeer(
      (bvh) => () =>
        answers(RAYS, (index) => {
          peerRay.origin.copy(points[index]);
          const hit = bvh.raycastFirst(peerRay, DoubleSide);
          return +(hit !== null && hit.face!.normal.z > 0);
        }),
    ),
  };
}

export const RAY_TASKS: Task[] = [
  { name: 'occlusion rays from vertices', onModel: occlusion },
  { name: 'contains, closed meshes', onModel: containsContest },
  { name: 'castRays, plain arrays', onModel: plainArrays(Array) },
  { name: 'castRays, Int32 indices', onModel: plainArrays(Int32Array) },
  { name: 'castRays, moved instance', onModel: movedInstance },
  { name: 'vertical rays at a terrain', alone: terrainRays },
  { name: 'rays along the grid of voxels', alone: voxelRays },
];
