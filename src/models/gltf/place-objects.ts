import { Group, Matrix4, Object3D, type Vector3 } from 'three';

/** Sets a matrix, and stops three.js from recomputing it from position, rotation and scale. */
export function setFixedMatrix(object: Object3D, matrix: Matrix4): void {
  object.matrix.copy(matrix);
  object.matrixAutoUpdate = false;
  object.matrixWorldNeedsUpdate = true;
}

/** Compensates for `origin` having been subtracted from an object's geometry. Children stay put. */
export function addOriginToMatrix(object: Object3D, origin: Vector3): void {
  const translation = new Matrix4().makeTranslation(origin);
  setFixedMatrix(object, object.matrix.multiply(translation));
  translation.invert();
  for (const child of object.children) setFixedMatrix(child, child.matrix.premultiply(translation));
}

/** Makes a separate object for each GPU instance, with its index in `userData.instanceId`. */
export function instancesAsObjects(original: Object3D, matrices: Matrix4[]): Group {
  const group = new Group();
  matrices.forEach((matrix, instanceId) => {
    const copy = original.clone();
    setFixedMatrix(copy, matrix);
    copy.traverse((piece) => (piece.userData.instanceId = instanceId));
    group.add(copy);
  });
  return group;
}

/** The replacement takes the object's name, matrix, children and place among its siblings. */
export function replaceObject(object: Object3D, replacement: Object3D): void {
  Object3D.prototype.copy.call(replacement, object, false);
  for (const child of [...object.children]) replacement.add(child);
  const siblings = object.parent!.children;
  siblings[siblings.indexOf(object)] = replacement;
  replacement.parent = object.parent;
  object.parent = null;
}
