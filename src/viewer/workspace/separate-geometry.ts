import { Group, type Object3D } from 'three';

/**
 * Gives each node that has both geometry and children a group to hold them side by side. three.js
 * hides a node with its children, so a wheel could not otherwise be shown without its car. World
 * matrices and the order of traversal stay as they are.
 */
export function separateGeometry(root: Object3D): void {
  const parents: Object3D[] = [];
  root.traverse((node) => {
    if ('geometry' in node && node.children.length > 0) parents.push(node);
  });
  for (const node of parents) {
    const holder = new Group().copy(node, false);
    const parent = node.parent!;
    parent.children[parent.children.indexOf(node)] = holder;
    holder.parent = parent;
    node.parent = null;
    for (const member of [node, ...node.children]) holder.add(member);
    node.matrix.identity().decompose(node.position, node.quaternion, node.scale);
  }
}
