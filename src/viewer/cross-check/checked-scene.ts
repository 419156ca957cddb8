import { SceneTree } from 'boxwood-bvh';
import type { Vector3 } from 'three';
import { formatCount } from '../../text/format-number.js';
import { yieldToPage, type Job } from '../widgets/jobs.js';

/** three-mesh-bvh needs a copy of every instance, at about 150 bytes a triangle. */
const MAX_TRIANGLES = 2_000_000;
const TRIANGLES_PER_TASK = 20_000;

/** The visible triangle meshes of `scene`, or as many as fit, and a note if some did not. */
export function checkedScene(scene: SceneTree): { tree: SceneTree; notes: string[] } {
  const meshes = scene.instances.filter(
    ({ visible, tree }) => visible && tree.primitives.kind === 'triangles' && tree.size > 0,
  );
  if (meshes.length === 0) throw new Error('Cross-check needs triangles, and none is visible.');

  const fitting: typeof meshes = [];
  let room = MAX_TRIANGLES;
  for (const mesh of meshes) {
    if (mesh.tree.size > room) continue;
    fitting.push(mesh);
    room -= mesh.tree.size;
  }
  const limit = `Cross-check takes at most ${formatCount(MAX_TRIANGLES)} triangles`;
  if (fitting.length === 0) throw new Error(`${limit}, and every visible mesh has more.`);
  const share = `${formatCount(fitting.length)} of ${formatCount(meshes.length)} instances`;
  const notes = fitting.length < meshes.length ? [`${limit}: it ran on ${share}.`] : [];
  return { tree: new SceneTree(fitting), notes };
}

/** Nine numbers for each triangle, relative to `centre` so that float32 keeps their detail. */
export async function bake(tree: SceneTree, centre: Vector3, job: Job): Promise<Float64Array> {
  const baked = new Float64Array(tree.size * 9);
  const origin = centre.toArray();
  let next = 0;
  for (let id = 0; id < tree.size; id++) {
    if (id % TRIANGLES_PER_TASK === 0) await yieldToPage(job, id / tree.size, 'Copying triangles');
    for (const corner of tree.corners(id)) {
      for (let axis = 0; axis < 3; axis++) baked[next++] = corner[axis] - origin[axis];
    }
  }
  return baked;
}
