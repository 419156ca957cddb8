import { AabbTree } from 'boxwood-bvh';
import { geometryPrimitives } from 'boxwood-bvh/three';
import { Mesh, PerspectiveCamera, TorusKnotGeometry, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { selectInLasso } from '../../examples/lasso.js';

const geometry = new TorusKnotGeometry(2, 0.6, 300, 30);
const tree = AabbTree.build(geometryPrimitives(new Mesh(geometry)));

/** A lasso with five lobes, given as its radius at each angle. */
const STAR = Array.from({ length: 60 }, (_, at) => {
  const angle = (2 * Math.PI * at) / 60;
  const radius = 0.6 + 0.25 * Math.sin(5 * angle);
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
});

function isWithin(polygon, { x, y }) {
  const crossed = polygon.filter(([ax, ay], at) => {
    const [bx, by] = polygon.at(at - 1);
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossed.length % 2 === 1;
}

function bruteForce(polygon, camera) {
  return Array.from({ length: tree.size }, (_, id) => id).filter((id) => {
    const corners = geometry.index.array.subarray(3 * id, 3 * id + 3);
    const face = new Triangle().setFromAttributeAndIndices(
      geometry.attributes.position,
      ...corners,
    );
    const centre = face.getMidpoint(new Vector3()).applyMatrix4(camera.matrixWorldInverse);
    return centre.z < 0 && isWithin(polygon, centre.applyMatrix4(camera.projectionMatrix));
  });
}

test.each([
  ['counter-clockwise', STAR, [1, 2, 9]],
  ['clockwise', STAR.toReversed(), [1, 2, 9]],
  ['with part of the mesh behind the camera', STAR, [0.3, 0.2, 0.1]],
  ['with points that repeat', STAR.flatMap((point) => [point, point]), [1, 2, 9]],
])('a lasso selects what a brute force selects: %s', (_, polygon, eye) => {
  const camera = new PerspectiveCamera(45);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const { ids, tested } = selectInLasso(tree, polygon.flat(), toClip);
  expect(ids.length).toBeGreaterThan(100);
  expect(ids.sort((a, b) => a - b)).toEqual(bruteForce(polygon, camera));
  expect(tested).toBeLessThan(tree.size / 3);
});
