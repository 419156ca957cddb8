import { AabbTree, ray } from 'boxwood-bvh';
import { accelerateRaycastsAsync, boundsTreeOf, geometryPrimitives } from 'boxwood-bvh/three';
import { QueryPool, TreeWorker } from 'boxwood-bvh/worker';
import { BoxGeometry, Mesh, Raycaster, Vector3 } from 'three';

async function run() {
  const mesh = await accelerateRaycastsAsync(new Mesh(new BoxGeometry(2, 2, 2)));
  const raycaster = new Raycaster(new Vector3(0.25, 0.5, 5), new Vector3(0, 0, -1));
  const tree = await new TreeWorker().build(geometryPrimitives(mesh));
  const health = await new QueryPool({ size: 1 }).meshHealth(tree);
  return {
    picked: raycaster.intersectObject(mesh)[0].distance,
    cast: tree.firstIntersection(ray([0.25, 0.5, 7], [0, 0, -1])).distance,
    area: health.area,
    isOneLibrary: [tree, boundsTreeOf(mesh).tree].every((made) => made instanceof AabbTree),
  };
}

window.result = run();
