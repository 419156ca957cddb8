import type { Object3D } from 'three';

/** `node`, its parent, and so on up. */
export function selfAndAncestors(node: Object3D): Object3D[] {
  return node.parent ? [node, ...selfAndAncestors(node.parent)] : [node];
}

/** Whether `node` is `ancestor` or lies under it. */
export function isWithin(node: Object3D | null, ancestor: Object3D): boolean {
  return node !== null && (node === ancestor || isWithin(node.parent, ancestor));
}
