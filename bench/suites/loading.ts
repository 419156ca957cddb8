import { AabbTree, ray } from 'boxwood-bvh';
import { partPrimitives, readMesh } from 'boxwood-bvh/formats';
import { DoubleSide, Ray, Vector3, type Mesh } from 'three';
import { CENTER, MeshBVH } from 'three-mesh-bvh';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import type { Model } from '../model.js';
import type { SuiteContext } from '../suite.js';
import { figure, printTable, times } from '../table.js';

const ROUNDS = 3;

/** Reads OBJ text, builds a tree, and returns the distance to the first hit of a ray. */
type FirstPick = (bytes: Uint8Array, aim: Ray) => Promise<number | undefined>;

const ours: FirstPick = async (bytes, aim) => {
  const { parts } = await readMesh(bytes, { name: 'model.obj' });
  const tree = AabbTree.build(partPrimitives(parts[0]));
  const start = aim.origin.clone().sub(new Vector3(...parts[0].origin));
  const hit = tree.firstIntersection(ray(start.toArray(), aim.direction.toArray()));
  tree.dispose();
  return hit?.distance;
};

/** The centre split is the peer's fastest build, and so its best for one pick. */
const peer: FirstPick = async (bytes, aim) => {
  const [mesh] = new OBJLoader().parse(new TextDecoder().decode(bytes)).children as Mesh[];
  return new MeshBVH(mesh.geometry, { strategy: CENTER }).raycastFirst(aim, DoubleSide)?.distance;
};

/** With six decimals, as most exporters write. */
function objBytes({ positions, indices }: Model): Uint8Array {
  const lines: string[] = [];
  for (let at = 0; at < positions.length; at += 3) {
    lines.push(`v ${Array.from(positions.subarray(at, at + 3), (x) => x.toFixed(6)).join(' ')}\n`);
  }
  for (let at = 0; at < indices.length; at += 3) {
    lines.push(`f ${indices[at] + 1} ${indices[at + 1] + 1} ${indices[at + 2] + 1}\n`);
  }
  return new TextEncoder().encode(lines.join(''));
}

/** From outside the model, at the middle of its first triangle. */
function aimAt({ positions, indices }: Model): Ray {
  const target = new Vector3();
  for (const vertex of indices.subarray(0, 3)) {
    target.addScaledVector(new Vector3().fromArray(positions, 3 * vertex), 1 / 3);
  }
  const reach = 4 * positions.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  const direction = new Vector3(-1, -2, -3).normalize();
  return new Ray(target.addScaledVector(direction, -reach), direction);
}

async function race(model: Model): Promise<string[]> {
  const bytes = objBytes(model);
  const aim = aimAt(model);
  const durations: number[][] = [[], []];
  const distances = [NaN, NaN];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, pick] of [ours, peer].entries()) {
      globalThis.gc?.();
      const start = performance.now();
      distances[side] = (await pick(bytes, aim)) ?? NaN;
      durations[side].push(performance.now() - start);
    }
  }
  if (!(Math.abs(distances[0] / distances[1] - 1) < 1e-6)) {
    throw new Error(`${model.name}: the picks differ, at distances ${distances.join(' and ')}`);
  }
  const [ourBest, peerBest] = durations.map((side) => Math.min(...side));
  const ratios = [peerBest / ourBest, durations[1][0] / durations[0][0]];
  const figures = [bytes.length / 1e6, ourBest, peerBest].map(figure);
  return [model.name, ...figures, ...ratios.map(times)];
}

/** OBJ text, from bytes to the first pick, beside OBJLoader and three-mesh-bvh. */
export default async function loading(context: SuiteContext): Promise<void> {
  const rows: string[][] = [];
  for await (const model of context.models()) rows.push(await race(model));
  const header = ['Model', 'MB', 'Boxwood, ms', 'Peer, ms', 'Ratio', 'Ratio in the first round'];
  printTable('OBJ, from bytes to first pick', header, rows);
}
