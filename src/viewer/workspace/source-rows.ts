import type { Vec3 } from 'boxwood-bvh';
import { Matrix4, Vector3 } from 'three';
import type { Viewer } from '../viewer.js';
import type { ReadoutRow } from '../widgets/readout.js';

/** The name of each kind of primitive, indexed by its number of corners. */
const KIND_NAMES = ['', 'Point', 'Segment', 'Triangle'];

/** Readout rows that say which primitive `point` lies on, and where its file has it. */
export function sourceRows({ workspace, units }: Viewer, id: number, point: Vec3): ReadoutRow[] {
  const { instance, primitive } = workspace.tree.locate(id);
  const kind = KIND_NAMES[workspace.tree.corners(id).length];
  const { model, node, instanceId, material, face } = workspace.describe(instance, primitive);
  const motion = workspace.totalMotionOf(workspace.index.parts[instance].object);
  const unmoved = new Vector3(...point).applyMatrix4(motion.clone().invert()).toArray();
  return [
    [`${kind} id`, String(id)],
    workspace.models.length > 1 && ['File', model.name],
    ['Node', node || 'Unnamed'],
    ['Instance', instanceId === undefined ? String(instance) : `${instance} (copy ${instanceId})`],
    ['Material', material || 'Unnamed'],
    [kind === 'Triangle' ? 'Face in file' : 'Element in file', String(face)],
    !motion.equals(new Matrix4()) && ['Before the move', units.point(unmoved)],
  ];
}
