import { Group, Matrix4, Object3D, type Vector3 } from 'three';

/** three.js would otherwise remake the matrix from a position, a rotation and a scale. */
export function fixMatrix(object: Object3D, matrix: Matrix4): void {
  object.matrix.copy(matrix);
  object.matrixAutoUpdate = false;
  object.matrixWorldNeedsUpdate = true;
}

/** Adds to an object's matrix what was taken off all that it draws. Its children stay in place. */
export function takeUpOrigin(object: Object3D, origin: Vector3): void {
  const shift = new Matrix4().makeTranslation(origin);
  fixMatrix(object, object.matrix.multiply(shift));
  shift.invert();
  for (const child of object.children) fixMatrix(child, child.matrix.premultiply(shift));
}

/** GPU instances as objects of their own, each with a `userData.instanceId`. */
export function copiesOf(original: Object3D, matrices: Matrix4[]): Group {
  const group = new Group();
  matrices.forEach((matrix, instanceId) => {
    const copy = original.clone();
    fixMatrix(copy, matrix);
    copy.traverse((piece) => (piece.userData.instanceId = instanceId));
    group.add(copy);
  });
  return group;
}

/** The successor takes the object's name, matrix, children and place among its siblings. */
export function replaceObject(object: Object3D, successor: Object3D): void {
  Object3D.prototype.copy.call(successor, object, false);
  for (const child of [...object.children]) successor.add(child);
  const siblings = object.parent!.children;
  siblings[siblings.indexOf(object)] = successor;
  successor.parent = object.parent;
  object.parent = null;
}
