// The meshes that the capsule walks on. Nothing here is particular to Boxwood.

import * as THREE from 'three';

const [SAND, STONE, GREEN, RED, BLUE] = [0xc9a66b, 0x8d96a3, 0x7fb685, 0xd0705c, 0x5b9bd5];

function solid(color, geometry, x, y, z) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.updateMatrix();
  return mesh;
}

/** A box that stands on the floor, or at the height `y`. */
function block(color, [width, height, depth], x, z, y = 0) {
  return solid(color, new THREE.BoxGeometry(width, height, depth), x, y + height / 2, z);
}

/** A wedge that rises to the terrace's front edge. */
function ramp(color, degrees, x) {
  const run = 2 / Math.tan(THREE.MathUtils.degToRad(degrees));
  const side = new THREE.Shape().lineTo(-run, 0).lineTo(0, 2);
  const wedge = new THREE.ExtrudeGeometry(side, { depth: 2.4, bevelEnabled: false });
  return solid(color, wedge.rotateY(Math.PI / 2), x - 1.2, 0, -4);
}

const stairs = Array.from({ length: 8 }, (_, step) =>
  block(SAND, [2.4, 2 - 0.25 * step, 0.5], -2.2, -3.75 + 0.5 * step),
);

export const platform = block(BLUE, [2.4, 0.2, 2.4], 0, 0);

export const meshes = [
  block(0x59616d, [20, 1, 18], 0, 0, -1), // The floor.
  block(STONE, [8.4, 2, 3], -2.2, -5.5), // The terrace.
  block(STONE, [2, 3.5, 3], 9, -5.5), // The tower.
  ramp(GREEN, 25, -5.2),
  ramp(RED, 58, 0.8),
  ...stairs,
  // A wall with a doorway, for the camera to avoid.
  block(STONE, [0.4, 3.2, 2], 5, 0),
  block(STONE, [0.4, 3.2, 2], 5, 4),
  block(STONE, [0.4, 1, 2], 5, 2, 2.2),
  solid(SAND, new THREE.SphereGeometry(2.5, 48, 24, 0, 2 * Math.PI, 0, 0.7), -6, -1.92, 4),
  platform,
];

/** The platform shuttles between the terrace and the tower, and waits at each end. */
export function movePlatform(seconds) {
  const along = THREE.MathUtils.smoothstep(-Math.cos(0.6 * seconds), -0.8, 0.8);
  platform.position.set(3.25 + 3.5 * along, 1.9 + 1.5 * along, -5.5);
  platform.rotation.y = (along * Math.PI) / 2;
  platform.updateMatrix();
}
