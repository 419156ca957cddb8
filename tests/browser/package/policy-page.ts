import { AabbTree } from 'boxwood-bvh';
import { meshHealth } from 'boxwood-bvh/analysis';
import { accelerateRaycasts, boundsTreeOf } from 'boxwood-bvh/three';
import { QueryPool, TreeWorker } from 'boxwood-bvh/worker';
import { BoxGeometry, Mesh, Raycaster, Vector3 } from 'three';
import { cube, knot } from '../../support/shapes.js';

async function enforce(content) {
  const httpEquiv = 'Content-Security-Policy';
  document.head.append(Object.assign(document.createElement('meta'), { httpEquiv, content }));
  // The browser suspends the policy while it runs the test's own call.
  await new Promise((resolve) => setTimeout(resolve));
}

export async function useLibrary(policy) {
  await enforce(policy);
  const mesh = accelerateRaycasts(new Mesh(new BoxGeometry(2, 2, 2)));
  const raycaster = new Raycaster(new Vector3(0.25, 0.5, 5), new Vector3(0, 0, -1));
  const tree = await new TreeWorker().build(knot());
  const pool = new QueryPool({ size: 1 });
  return {
    kernel: boundsTreeOf(mesh).tree.stats().kernel,
    answers: {
      picked: raycaster.intersectObject(mesh)[0].distance,
      tree: tree.dump(Infinity),
      distances: [...(await pool.closestPoints(tree, [0, 0, 0, 1, 2, 3])).distances],
      volumes: [meshHealth(AabbTree.build(cube())).volume, (await pool.meshHealth(tree)).volume],
    },
  };
}

export async function startWorkers(policy) {
  await enforce(policy);
  const createWorker = () => new Worker('/tests/browser/files/own-worker.ts', { type: 'module' });
  const outcome = (worker) => worker.build(cube()).then(({ size }) => size, String);
  return [await outcome(new TreeWorker()), await outcome(new TreeWorker({ createWorker }))];
}
